from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.signals_figure import gram_signals

run_stage(snakemake, gram_signals)
