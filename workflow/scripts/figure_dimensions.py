from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.sweep_figures import dimensions

run_stage(snakemake, dimensions)
