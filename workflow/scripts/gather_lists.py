from gramvec.workflow.jobs import run_stage
from gramvec.knowledge.join_lists import gather_lists

run_stage(snakemake, gather_lists)
