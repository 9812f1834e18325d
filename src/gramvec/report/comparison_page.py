"""A comparison's report.html: its groups, and the terms that shift, in the explorer."""

import json
from pathlib import Path
from typing import Protocol

import numpy as np
import pandas as pd

from gramvec.report.cells import Record
from gramvec.report.explorer.shelf import Offered, shelve
from gramvec.report.rendering import render
from gramvec.report.verdicts import FALSE_DISCOVERIES
from gramvec.vectors.vectors import Vectors

LISTED = 150  # terms in each order; their passages take a pass over the text
CANDIDATES = 10  # listed when no term shifts beyond chance
SHOWN_AT_FIRST = 4
GAINED = 6


class Compared(Protocol):
    """What the page reads of a `Comparison`."""

    @property
    def by(self) -> str: ...
    @property
    def unit(self) -> str: ...
    @property
    def groups(self) -> list[str]: ...
    @property
    def ordered(self) -> bool: ...
    @property
    def notes(self) -> list[str]: ...
    def __getitem__(self, group: str, /) -> Vectors: ...
    def sizes(self) -> pd.DataFrame: ...
    def shifts(self) -> pd.DataFrame: ...
    def course(self, terms: list[str], /) -> pd.DataFrame: ...
    def examples(self, terms: list[str], /) -> pd.DataFrame: ...
    def changes(self, terms: list[str], /, n: int) -> pd.DataFrame: ...


def write_comparison_page(comparison: Compared, out: Path) -> None:
    groups, shifts = comparison.groups, comparison.shifts()
    shifts = shifts.assign(differs=shifts["q"] < FALSE_DISCOVERIES)
    shifted = shifts[shifts["differs"]]
    listed = shifted if len(shifted) else shifts.head(CANDIDATES)
    orders = {
        "evidence": listed["term"].head(LISTED).tolist(),
        "size": listed.sort_values("low", ascending=False, kind="stable")["term"].head(LISTED).tolist(),
    }
    findings = {
        "groups": groups,
        "ordered": comparison.ordered,
        "level": FALSE_DISCOVERIES,
        "shifts": _columns(shifts.filter(["term", "shift", "low", "high", "p", "q", "differs", "trend_q"])),
        "orders": orders,
        "details": _details(comparison, list(dict.fromkeys(orders["evidence"] + orders["size"]))),
    }
    evenly = np.linspace(0, len(groups) - 1, min(len(groups), SHOWN_AT_FIRST)).round().astype(int)
    render(
        out,
        "comparison.html",
        comparison=comparison,
        sizes=comparison.sizes().to_dict("records"),
        tested=len(shifts),
        shifted=len(shifted),
        findings=findings,
        shelf=shelve(out, [Offered(group, group, comparison[group]) for group in groups]),
        chosen=[groups[place] for place in evenly],
    )


def _details(comparison: Compared, terms: list[str]) -> Record:
    if not terms:
        return {name: {"term": []} for name in ("course", "passages", "gained")}
    return {
        "course": _columns(comparison.course(terms)),
        "passages": _columns(comparison.examples(terms)),
        "gained": _columns(comparison.changes(terms, n=GAINED)[["term", "group", "neighbor"]]),
    }


def _columns(table: pd.DataFrame) -> Record:
    """Each column as a list, with None for a missing number."""
    return {
        str(name): json.loads(column.to_json(orient="records", double_precision=4)) for name, column in table.items()
    }
