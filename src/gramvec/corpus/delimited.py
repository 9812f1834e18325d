"""Small delimited files as people type them and spreadsheets save them: word lists, pairs, scored pairs."""

import csv
import re
import statistics
import unicodedata
from collections.abc import Collection
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.archives import unpacked
from gramvec.corpus.columns import column_key
from gramvec.errors import GramvecError
from gramvec.progress import log

MAX_BYTES = 256 * 2**20
TITLE_ROWS = 10  # how far down a header may stand
SEPARATORS = "\t;,|"
_COMMENT = re.compile(r'"?#+(?:\s|$)|"?sep=.?"?$|```|\|?:?---[-|: ]*$')  # a hashtag is a word
_NUMBER = re.compile(r"[-+]?(?:\d{1,99}(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,2})?", re.IGNORECASE | re.ASCII)


class Row(NamedTuple):
    line: int  # counted from 1, for messages
    cells: list[str]


def number(cell: str) -> float | None:
    """The finite number in a cell, written with a decimal point or comma, or None."""
    cell = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def read_rows(
    path: Path, columns: int = 1, *, header: Collection[str] = (), headings: str = "", encoding: str = "utf-8"
) -> list[Row]:
    """The rows of a file that has at least `columns` columns; with 1, each line is one cell.

    Cells are parted by tabs, semicolons, commas, bars or spaces, and may be quoted. Empty rows, empty columns at
    the edges, `# comments` and titles above the table are left out. So is a header, if its first `columns` cells
    are all among the names in `header`. A later row that is short of cells is an error, but a line that starts
    with the mark `headings` is a row of one cell.
    """
    lines = [(place, line) for place, line in enumerate(_lines(path, encoding), 1) if line.strip(SEPARATORS + ' "')]
    lines = [(place, line) for place, line in lines if not _COMMENT.match(line.lstrip())]
    marked = {place: _only_cell(line) for place, line in lines if headings and _only_cell(line).startswith(headings)}
    lines = [(place, line) for place, line in lines if place not in marked]
    separator = ""
    if columns == 1:
        rows = [Row(place, [_only_cell(line)]) for place, line in lines]
    else:
        sample = [line for _, line in lines[:200]]
        separator = max(SEPARATORS + " ", key=lambda mark: _fit(sample, mark, columns))
        rows = _without_margin([Row(place, _cells(line, separator)) for place, line in lines])
    rows = _below_titles(path, [row for row in rows if any(row.cells)], columns, set(map(column_key, header)))
    for row in rows:
        if _filled(row.cells) < columns:
            shown = " ".join(row.cells)[:60]
            raise GramvecError(f"{path}, line {row.line}: expected {columns} columns, but found only {shown!r}")
    if not rows:
        raise GramvecError(f"{path} has no rows")
    if separator == " ":
        _check_even(path, rows)
    return sorted(rows + [Row(place, [heading]) for place, heading in marked.items()])


def _check_even(path: Path, rows: list[Row]) -> None:
    """Where spaces part the columns, a longer row may hold a phrase, and its cells cannot be told apart."""
    usual = statistics.mode(len(row.cells) for row in reversed(rows))
    for row in dropwhile(lambda row: len(row.cells) != usual, rows):
        if len(row.cells) != usual:
            raise GramvecError(
                f"{path}, line {row.line}: {len(row.cells)} words where other lines have {usual}; "
                "part the columns by tabs or commas if they hold phrases"
            )


def _lines(path: Path, encoding: str) -> list[str]:
    with unpacked(path) as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise GramvecError(f"{path} is over {MAX_BYTES >> 20} MiB, the limit for a list or table")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise GramvecError(f"{path}, line {line}: not {encoding} text; save it as plain text in {encoding}") from None
    if "\0" in text:
        raise GramvecError(f"{path} is not {encoding} text; save it as plain text in {encoding}")
    return re.split(r"\r*\n|\r", text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a"))


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = line.replace("\t", " ").strip()
        if '"' not in line and line.isprintable():  # most lines, and several times faster
            return line.split()
    cells = line.split(separator)
    if '"' in line:
        try:
            cells = next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:  # a quote that is part of a word
            cells = [re.sub(r'^\s*"(.+)"\s*$', r"\1", cell) for cell in cells]
    cells = [cell.strip() for cell in cells if cell or separator != " "]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _only_cell(line: str) -> str:
    cell = line.strip().strip("\t;,").strip()
    return cell[1:-1].replace('""', '"').strip() if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _fit(sample: list[str], separator: str, columns: int) -> float:
    """Lines that a separator cuts into enough cells. Phrases and titles hold spaces, so those count for less."""
    fitting = sum(_filled(_cells(line, separator)) >= columns for line in sample)
    return fitting / 4 if separator == " " else fitting


def _without_margin(rows: list[Row]) -> list[Row]:
    if any(cells[1:] and cells[0] and cells[1] for _, cells in rows):
        return rows
    table = [cells for _, cells in rows if _filled(cells) > 1]
    margin = min((next(place for place, cell in enumerate(cells) if cell) for cells in table), default=0)
    return [Row(line, cells if any(cells[:margin]) else cells[margin:]) for line, cells in rows]


def _below_titles(path: Path, rows: list[Row], columns: int, header: set[str]) -> list[Row]:
    top = list(enumerate(rows[:TITLE_ROWS]))
    whole = [(place, row) for place, row in top if _filled(row.cells) >= columns]
    for place, row in whole[: 1 if columns == 1 else None]:  # in a list, a later "word" is just a word
        if header and all(column_key(cell) in header for cell in row.cells[:columns]):
            return rows[place + 1 :]
    start = whole[0][0] if whole else 0
    if any(_filled(cells) == columns - 1 > 1 and len(cells) <= columns for _, cells in rows[start - 1 : start]):
        start -= 1  # a row that lacks a cell, which is an error
    for row in rows[:start]:
        log.warning("%s, line %d: read as a title and left out", path, row.line)
    return rows[start:]
