from gramvec.workflow.jobs import run_stage
from gramvec.report.measure import measure

run_stage(snakemake, measure)
