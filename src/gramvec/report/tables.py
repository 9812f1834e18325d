"""One table, written as .csv (its numbers, tidy), .md and .tex (laid out, with title and notes)."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gramvec.report import latex
from gramvec.report.cells import NOTHING, Record, is_missing

DIGITS = 4  # kept in a .csv; further digits can differ between machines
_NUMERIC = re.compile(rf"-?\d|{NOTHING}|$")
_FORMULA = re.compile(r"\s*[=+\-@]")
_MARKUP = re.compile(r"[\\`*\[\]<>|$~#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Panel:
    """A grid of text. Each row maps headings to cells."""

    title: str
    rows: Sequence[Mapping[str, str]]

    def grid(self) -> list[list[str]]:
        """The headings, then the rows."""
        headings = _keys(self.rows)
        return [headings, *([row.get(heading, NOTHING) for heading in headings] for row in self.rows)]

    def numeric(self) -> list[bool]:
        return [all(map(_NUMERIC.match, cells)) for _, *cells in zip(*self.grid(), strict=True)]


def write_table(out: Path, title: str, panels: Sequence[Panel], notes: Sequence[str], records: list[Record]) -> None:
    """Write `out`, a .csv, and its siblings. Panels without rows are left out."""
    panels = [panel for panel in panels if panel.rows]
    write_csv(out, records)
    write_markdown(out.with_suffix(".md"), title, panels, notes)
    tabulars = [latex.tabular(panel.title, panel.grid(), panel.numeric()) for panel in panels]
    out.with_suffix(".tex").write_bytes(latex.table(title, tabulars, notes).encode())


def write_csv(path: Path, records: Sequence[Record]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    keys = _keys(records) or ["empty"]  # readers refuse a file with no header
    with path.open("w", encoding="utf-8", newline="") as file:
        rows: list[list[Any]] = [keys, *([record.get(key) for key in keys] for record in records)]
        csv.writer(file).writerows(map(csv_cell, row) for row in rows)


def write_markdown(path: Path, title: str, panels: Sequence[Panel], notes: Sequence[str]) -> None:
    blocks = [f"# {_escape(title)}"]
    for panel in panels:
        blocks += [f"## {_escape(panel.title)}", _pipe_table(panel)]
    blocks.append("\n".join(f"- {_escape(note)}" for note in notes))
    path.write_bytes(("\n\n".join(blocks).rstrip() + "\n").encode())


def _keys(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row))


def csv_cell(value: Any) -> Any:
    if is_missing(value):
        return ""
    if isinstance(value, float):
        # Small values, such as a learning rate, keep their digits.
        return round(value, DIGITS) + 0.0 if abs(value) >= 0.01 else float(f"{round(value, 9) + 0.0:.3g}")
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _width(text: str) -> int:
    """Columns that the text takes in a terminal."""
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text if not unicodedata.combining(letter)
    )


def _pipe_table(panel: Panel) -> str:
    columns = []
    for numeric, texts in zip(panel.numeric(), zip(*panel.grid(), strict=True), strict=True):
        cells = [_escape(text) for text in texts]
        width = max(3, *map(_width, cells))
        gaps = [" " * (width - _width(cell)) for cell in cells]
        heading, *body = (gap + cell if numeric else cell + gap for gap, cell in zip(gaps, cells, strict=True))
        columns.append([heading, "-" * (width - 1) + (":" if numeric else "-"), *body])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))
