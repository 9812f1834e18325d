from gramvec.workflow.jobs import run_stage
from gramvec.corpus.encode import encode_part

run_stage(snakemake, encode_part)
