from gramvec.workflow.jobs import run_stage
from gramvec.grams.count import count_grams

run_stage(snakemake, count_grams)
