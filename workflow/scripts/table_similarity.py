from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.similarity_table import table_similarity

run_stage(snakemake, table_similarity)
