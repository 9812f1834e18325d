from gramvec.workflow.jobs import run_stage
from gramvec.sources.unpack import unpack

run_stage(snakemake, unpack)
