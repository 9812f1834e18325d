from gramvec.workflow.jobs import run_stage
from gramvec.annotation.annotate import annotate

run_stage(snakemake, annotate)
