from gramvec.workflow.jobs import run_stage
from gramvec.report.evaluation_table import compare

run_stage(snakemake, compare)
