from gramvec.workflow.jobs import run_stage
from gramvec.training.continuing.start import read_start

run_stage(snakemake, read_start)
