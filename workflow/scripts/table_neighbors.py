from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.neighbors_table import table_neighbors

run_stage(snakemake, table_neighbors)
