from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.sweep_figures import rates

run_stage(snakemake, rates)
