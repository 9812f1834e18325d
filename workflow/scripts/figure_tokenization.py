from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.tokenization_figure import figure_tokenization

run_stage(snakemake, figure_tokenization)
