from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.lists_table import salience_lists

run_stage(snakemake, salience_lists)
