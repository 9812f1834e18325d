from gramvec.workflow.jobs import run_stage
from gramvec.training.glove.fit import train_glove

run_stage(snakemake, train_glove)
