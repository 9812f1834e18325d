from gramvec.workflow.jobs import run_stage
from gramvec.annotation.combine import combine_signals

run_stage(snakemake, combine_signals)
