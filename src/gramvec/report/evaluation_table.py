"""The table of any evaluation: each model's rows, one below another."""

from pathlib import Path
from typing import Any

from gramvec.job import Job
from gramvec.report.cells import number
from gramvec.report.records import read_scores
from gramvec.report.tables import Panel, write_table


def table_unknown_words(out: Path, job: Job, *, scores: dict[str, Path], title: str, notes: list[str]) -> None:
    records = [{"model": model, **record} for model, path in scores.items() for record in read_scores(path)]
    rows = [{_heading(key): _cell(value) for key, value in record.items()} for record in records]
    write_table(out, title, [Panel("By model", rows)], notes, records)


def _heading(key: str) -> str:
    return "ρ" if key == "rho" else key.replace("_", " ").capitalize()


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else number(value, 3 * isinstance(value, float))
