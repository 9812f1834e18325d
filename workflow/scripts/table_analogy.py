from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.analogy_tables import gram_analogy

run_stage(snakemake, gram_analogy)
