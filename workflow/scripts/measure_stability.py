from gramvec.workflow.jobs import run_stage
from gramvec.comparison.stability import measure_stability

run_stage(snakemake, measure_stability)
