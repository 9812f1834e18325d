from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.phrase_pca import phrase_pca

run_stage(snakemake, phrase_pca)
