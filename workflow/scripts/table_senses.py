from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.sense_tables import senses

run_stage(snakemake, senses)
