from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.tokenization_figure import gram_tokenization

run_stage(snakemake, gram_tokenization)
