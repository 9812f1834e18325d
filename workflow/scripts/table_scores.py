from gramvec.workflow.jobs import run_stage
from gramvec.report.scores_table import scores

run_stage(snakemake, scores)
