from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.analogy_tables import combined_analogy

run_stage(snakemake, combined_analogy)
