from gramvec.workflow.jobs import convert

convert(snakemake)
