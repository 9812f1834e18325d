from gramvec.workflow.jobs import run_stage
from gramvec.knowledge.lists import extract_vertical

run_stage(snakemake, extract_vertical)
