from gramvec.workflow.jobs import run_stage
from gramvec.evaluation.ratio import score_ratio

run_stage(snakemake, score_ratio)
