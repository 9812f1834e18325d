from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.similarity_table import gram_similarity

run_stage(snakemake, gram_similarity)
