from gramvec.workflow.jobs import run_stage
from gramvec.comparison.stability import write_stability

run_stage(snakemake, write_stability)
