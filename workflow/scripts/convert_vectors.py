from gramvec.workflow.jobs import run_stage
from pathlib import Path

from gramvec.job import Job
from gramvec.room import require_disk
from gramvec.vectors.formats import load_within


def convert_vectors(out: Path, job: Job, *, vectors: Path) -> None:
    require_disk(out, f"writing {out.name}", vectors.stat().st_size * (0.9 if out.suffix == ".bin" else 2.5))
    load_within(job, vectors).save(out)


run_stage(snakemake, convert_vectors)
