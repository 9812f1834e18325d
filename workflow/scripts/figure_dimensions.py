from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.sweep_figures import figure_dimensions

run_stage(snakemake, figure_dimensions)
