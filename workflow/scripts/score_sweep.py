from gramvec.workflow.jobs import run_stage
from gramvec.report.measure import measure_sweep

run_stage(snakemake, measure_sweep)
