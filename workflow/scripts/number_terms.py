from gramvec.workflow.jobs import run_stage
from gramvec.knowledge.numbering import number_terms

run_stage(snakemake, number_terms)
