from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.analogy_tables import table_combined

run_stage(snakemake, table_combined)
