from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.analogy_tables import table_analogy

run_stage(snakemake, table_analogy)
