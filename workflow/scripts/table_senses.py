from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.sense_tables import table_senses

run_stage(snakemake, table_senses)
