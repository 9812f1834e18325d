from gramvec.workflow.jobs import run_stage
from gramvec.evaluation.sentiment import score_sentiment

run_stage(snakemake, score_sentiment)
