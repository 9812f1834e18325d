from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.sentiment_table import gram_sentiment

run_stage(snakemake, gram_sentiment)
