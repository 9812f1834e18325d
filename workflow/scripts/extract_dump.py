from gramvec.workflow.jobs import run_stage
from pathlib import Path

from gramvec.job import Job
from gramvec.sources.extract import extract, least_words


def extract_dump(out: Path, job: Job, *, dump: Path, max_tokens: int | None) -> None:
    extract(out, job, dump=dump, max_tokens=max_tokens)
    with out.open("rb") as text:
        out.with_suffix(".words").write_text(str(least_words(text)))


run_stage(snakemake, extract_dump)
