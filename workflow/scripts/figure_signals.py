from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.signals_figure import figure_signals

run_stage(snakemake, figure_signals)
