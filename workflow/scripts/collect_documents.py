from gramvec.workflow.jobs import run_stage
from gramvec.comparison.collect import collect_documents

run_stage(snakemake, collect_documents)
