from gramvec.workflow.jobs import run_stage
from gramvec.training.continuing.merge import merge_with_start

run_stage(snakemake, merge_with_start)
