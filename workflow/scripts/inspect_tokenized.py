from gramvec.workflow.jobs import run_stage
from gramvec.report.inspection import inspect_tokenized

run_stage(snakemake, inspect_tokenized)
