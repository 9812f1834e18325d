from gramvec.workflow.jobs import run_stage
from gramvec.papers.quoted_table import table_quoted

run_stage(snakemake, table_quoted)
