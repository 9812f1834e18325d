from gramvec.workflow.jobs import publish

publish(snakemake)
