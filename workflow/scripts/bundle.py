from gramvec.workflow.jobs import run_stage
from gramvec.sources.unpack import bundle

run_stage(snakemake, bundle)
