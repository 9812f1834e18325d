from gramvec.workflow.jobs import run_stage
from gramvec.study.reporting import report

run_stage(snakemake, report)
