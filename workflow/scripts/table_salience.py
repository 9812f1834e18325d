from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.salience_table import table_salience

run_stage(snakemake, table_salience)
