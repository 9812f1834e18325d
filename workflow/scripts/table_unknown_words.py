from gramvec.workflow.jobs import run_stage
from gramvec.report.evaluation_table import table_unknown_words

run_stage(snakemake, table_unknown_words)
