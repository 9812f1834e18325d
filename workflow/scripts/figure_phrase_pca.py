from gramvec.workflow.jobs import run_stage
from gramvec.papers.gram.phrase_pca import figure_phrase_pca

run_stage(snakemake, figure_phrase_pca)
