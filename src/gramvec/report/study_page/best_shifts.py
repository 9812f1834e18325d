"""A glimpse of a study's comparison."""

import csv
from itertools import islice
from pathlib import Path

from gramvec.report.verdicts import FALSE_DISCOVERIES

SHOWN = 12


def best_shifts(path: Path) -> list[str]:
    """The first terms of a shifts.csv that differ by more than chance."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        terms = (row["term"] for row in csv.DictReader(file) if float(row["q"] or 1) < FALSE_DISCOVERIES)
        return list(islice(terms, SHOWN))
