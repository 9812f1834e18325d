from gramvec.workflow.jobs import run_stage
from gramvec.evaluation.guesses import score_unknown_words

run_stage(snakemake, score_unknown_words)
