from gramvec.workflow.jobs import run_stage
from gramvec.grams.choose import choose_grams

run_stage(snakemake, choose_grams)
