from gramvec.workflow.jobs import run_stage
from gramvec.sources.mix import interleave

run_stage(snakemake, interleave)
