from gramvec.workflow.jobs import run_stage
from gramvec.papers.salience.salience_table import salience_similarity

run_stage(snakemake, salience_similarity)
