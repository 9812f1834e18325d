from gramvec.workflow.jobs import run_stage
from gramvec.report.measure import score_model

run_stage(snakemake, score_model)
