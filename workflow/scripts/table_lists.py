from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.lists_table import table_lists

run_stage(snakemake, table_lists)
