from gramvec.workflow.jobs import run_stage
from gramvec.annotation.combine import write_signals

run_stage(snakemake, write_signals)
