from gramvec.workflow.jobs import run_stage
from gramvec.report.page import write_page

run_stage(snakemake, write_page)
