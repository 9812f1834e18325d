from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.sentiment_table import table_sentiment

run_stage(snakemake, table_sentiment)
