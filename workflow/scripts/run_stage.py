from gramvec.workflow.jobs import run_stage

run_stage(snakemake)
