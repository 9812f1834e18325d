from gramvec.workflow.jobs import run_stage
from gramvec.comparison.reporting import report_comparison

run_stage(snakemake, report_comparison)
