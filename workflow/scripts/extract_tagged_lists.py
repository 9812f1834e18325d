from gramvec.workflow.jobs import run_stage
from gramvec.knowledge.lists import extract_tagged_lists

run_stage(snakemake, extract_tagged_lists)
