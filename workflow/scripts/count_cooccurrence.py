from gramvec.workflow.jobs import run_stage
from gramvec.training.glove.cooccurrence import count_cooccurrence

run_stage(snakemake, count_cooccurrence)
