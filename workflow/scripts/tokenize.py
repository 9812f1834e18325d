from gramvec.workflow.jobs import run_stage
from gramvec.grams.tokenize import tokenize

run_stage(snakemake, tokenize)
