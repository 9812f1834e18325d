from gramvec.workflow.jobs import run_stage
from gramvec.comparison.contrast import compare_groups

run_stage(snakemake, compare_groups)
