from gramvec.workflow.jobs import run_stage
from gramvec.grams.choose import write_grams

run_stage(snakemake, write_grams)
