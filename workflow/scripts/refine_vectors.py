from gramvec.workflow.jobs import run_stage
from gramvec.training.refining.refine import refine_vectors

run_stage(snakemake, refine_vectors)
