from gramvec.workflow.jobs import run_stage
from pathlib import Path

from gramvec.job import Job


def count_words(out: Path, job: Job, *, counts: list[Path]) -> None:
    out.write_text(str(sum(int(count.read_text()) for count in counts)))


run_stage(snakemake, count_words)
