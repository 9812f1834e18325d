"""The stage that writes a study's report.html."""

from pathlib import Path

from gramvec.job import Job
from gramvec.papers.claims import judge_claims
from gramvec.report.cells import Record
from gramvec.report.study_page.assemble import ModelFiles, write_report
from gramvec.report.study_page.costs import JobFiles


def report(
    out: Path,
    job: Job,
    *,
    tables: dict[str, Path],
    figures: dict[str, Path],
    comparisons: dict[str, Path],
    vectors: dict[str, Path],
    scores: dict[str, list[Path]],
    study: Record,
    jobs: list[Record],
) -> None:
    """`study` is what `Study.about` gives. `scores` has a file for each seed of a model."""
    models = {
        name: ModelFiles(**study["models"][name], vectors=file, scores=scores.get(name, []))
        for name, file in vectors.items()
    }
    write_report(
        out,
        job,
        study=study,
        models=models,
        tables=tables,
        figures=figures,
        comparisons=comparisons,
        claims=judge_claims(tables, figures),
        jobs=[JobFiles(**files) for files in jobs],
    )
