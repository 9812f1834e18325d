from gramvec.workflow.jobs import run_stage
from gramvec.evaluation.disambiguation import score_disambiguation

run_stage(snakemake, score_disambiguation)
