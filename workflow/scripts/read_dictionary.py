from gramvec.workflow.jobs import run_stage
from pkgutil import resolve_name

run_stage(snakemake, resolve_name(snakemake.params.reader), without=["reader"])
