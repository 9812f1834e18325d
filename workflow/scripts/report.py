from pathlib import Path

from gramvec.workflow.jobs import run_stage
from gramvec.files import remove
from gramvec.report.explorer.shelf import models_folder
from gramvec.study.report_facts import report

# Only a large report has this folder, so it cannot be an output, which Snakemake would clear.
remove(models_folder(Path(snakemake.output.page)))
run_stage(snakemake, report)
