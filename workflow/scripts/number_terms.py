from gramvec.workflow.jobs import run_stage
from gramvec.knowledge.numbering import write_terms

run_stage(snakemake, write_terms)
