from gramvec.workflow.jobs import run_stage
from gramvec.corpus.gather import gather_stream

run_stage(snakemake, gather_stream)
