from gramvec.workflow.jobs import run_stage
from gramvec.sources.download import download

run_stage(snakemake, download)
