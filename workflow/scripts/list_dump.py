from gramvec.workflow.jobs import run_stage
import json
from pathlib import Path

from gramvec.job import Job
from gramvec.sources.wikipedia import Dump, listing


def list_dump(out: Path, job: Job, *, dump: Dump) -> None:
    date, parts = listing(dump)
    out.write_text(json.dumps({"date": date, "parts": [part.model_dump() for part in parts]}, indent=1))


run_stage(snakemake, list_dump)
