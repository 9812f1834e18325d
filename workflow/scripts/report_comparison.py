from gramvec.workflow.jobs import run_stage
from gramvec.comparison.reporting import write_report

run_stage(snakemake, write_report)
