from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.neighbors_table import gram_neighbors

run_stage(snakemake, gram_neighbors)
