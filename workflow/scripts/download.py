from gramvec.workflow.jobs import run_stage
from gramvec.sources.download import fetch

run_stage(snakemake, fetch)
