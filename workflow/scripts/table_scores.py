from gramvec.workflow.jobs import run_stage
from gramvec.report.scores_table import table_scores

run_stage(snakemake, table_scores)
