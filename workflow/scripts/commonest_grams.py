from gramvec.workflow.jobs import run_stage
from gramvec.grams.choose import commonest_grams

run_stage(snakemake, commonest_grams)
