from gramvec.workflow.jobs import run_stage
from gramvec.report.measure import score_sweep

run_stage(snakemake, score_sweep)
