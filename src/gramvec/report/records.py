"""Reading scores as plain records. Table jobs start several times faster without pandas."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gramvec.report.cells import Record, percent

SET_TITLES = {
    "mc-30": "MC-30",
    "men": "MEN",
    "mturk-287": "MTurk-287",
    "mturk-771": "MTurk-771",
    "rg-65": "RG-65",
    "rw-stanford": "RW-STANFORD",
    "simlex-999": "SimLex-999",
    "verb-143": "VERB-143",
    "ws-353-all": "WS-353-ALL",
    "ws-353-rel": "WS-353-REL",
    "ws-353-sim": "WS-353-SIM",
    "yp-130": "YP-130",
}
FOUND_SETS = [name for name in SET_TITLES if name != "rw-stanford"]  # its close pairs are mostly forms of one word
POOLED = "pooled"
BIRD_METHODS = {"phrase": "Phrase's own vector", "sum": "Sum of its words, same pairs", "sum-all": "Sum, all pairs"}
PUBLISHED = "published"  # the `origin` of a figure copied from a paper
FEW_PAIRS = 50  # percent of a set; below it, a note warns


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_scores(path: Path) -> list[Record]:
    """The rows of a .csv that a scoring stage wrote."""
    with path.open(encoding="utf-8", newline="") as file:
        return [{key: _typed(cell) for key, cell in row.items()} for row in csv.DictReader(file)]


def _typed(cell: str) -> Any:
    try:
        return json.loads(cell or "null")
    except ValueError:
        return cell


def select(records: Iterable[Record], **wanted: Any) -> list[Record]:
    return [record for record in records if all(record.get(key) == value for key, value in wanted.items())]


def first(records: Iterable[Record], **wanted: Any) -> Record:
    """The first match, or an empty record."""
    return next(iter(select(records, **wanted)), {})


def coverage(score: Record) -> float | None:
    """Percent of a set's pairs or questions that a model has every word of."""
    return percent(score.get("covered", 0), score.get("pairs") or score.get("questions", 0))


def scored_by_all(models: Sequence[Record]) -> list[str]:
    """Those of the twelve sets on which every measured model has a score. Means use these, so they compare."""
    return [
        name
        for name in SET_TITLES
        if all(first(model["similarity"], set=name).get("rho") is not None for model in models)
    ]


def mean_note(averaged: Sequence[str]) -> list[str]:
    left_out = ", ".join(title for name, title in SET_TITLES.items() if name not in averaged)
    return [f"Every mean leaves out the sets that lack a score here: {left_out}."] if averaged and left_out else []


def label(row: Record) -> str:
    return f"{row['model']} ({PUBLISHED})" if row.get("origin") == PUBLISHED else str(row["model"])


def coverage_warning(coverages: Iterable[float | None]) -> list[str]:
    """A note for a table whose scores rest on little or nothing."""
    known = [share for share in coverages if share is not None]
    if not known or sum(known) / len(known) >= FEW_PAIRS:
        return []
    extent = "almost none" if max(known) < 1 else "less than half"
    return [
        f"The vocabulary covers {extent} of the test items, so these scores say little about the vectors. "
        "The tests are in English and need a large, general corpus."
    ]
