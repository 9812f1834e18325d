from gramvec.workflow.jobs import run_stage
from gramvec.report.inspection import inspect_grams

run_stage(snakemake, inspect_grams)
