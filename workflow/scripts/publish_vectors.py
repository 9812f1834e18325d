from gramvec.workflow.jobs import run_stage
import shutil
from pathlib import Path

from gramvec.job import Job
from gramvec.room import require_disk


def publish_vectors(out: Path, job: Job, *, vectors: Path) -> None:
    require_disk(out, f"copying {out.name}", vectors.stat().st_size)
    shutil.copyfile(vectors, out)


run_stage(snakemake, publish_vectors)
