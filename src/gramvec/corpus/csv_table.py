"""The rows of CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from gramvec.corpus.columns import NoColumnError, name_among
from gramvec.corpus.delimited import SEPARATORS, TITLE_ROWS
from gramvec.corpus.opened import MAX_ROW, Cells, Opened
from gramvec.errors import GramvecError

_SURELY_ROWS = 20  # lines inside quotes that each have a whole row's cells


def _header(top: list[str], file: Opened) -> tuple[int, str, list[str]]:
    """The line, separator and names of the header. Only titles, which have fewer cells, may stand above it."""
    widest: list[str] = []
    for line, text in enumerate(top):
        cuts = {mark: [name.strip() for name in next(csv.reader([text], delimiter=mark))] for mark in "," + SEPARATORS}
        separator, names = max(cuts.items(), key=lambda cut: len(cut[1]))
        if sum(map(bool, names)) > sum(map(bool, widest)):
            if (name := name_among(tuple(names), file.text_column)) is not None:
                if names.count(name) > 1:
                    raise GramvecError(f"{file.label} has {names.count(name)} columns named {name!r}")
                return line, separator, names
            widest = names
    raise NoColumnError(file.label, file.text_column, widest, "column")


def csv_rows(file: Opened) -> Iterator[Cells]:
    csv.field_size_limit(MAX_ROW)
    lines = file.lines(file.longest_row + 1)
    if not "".join(top := list(islice(lines, TITLE_ROWS))).strip():
        return
    start, separator, names = _header(top, file)
    width, before = len(names), 0
    place = names.index(name_among(tuple(names), file.text_column) or "")
    for line, row in _csv_records(chain(top[start + 1 :], lines), start + 2, separator, width, file):
        if width == 1:
            row = [separator.join(row)]
        elif len(row) != width:
            if not "".join(row).strip():
                continue
            # A row may lack its last cells, but not its text, and two short rows that add up to one are a broken one.
            if "".join(row[width:]).strip() or len(row) <= place or (before > 1 and before + len(row) == width + 1):
                cause = f"{len(row)} cell{'s' * (len(row) > 1)} under {width} columns"
                raise GramvecError(f"{file.label}, line {line}: {cause}; check the quotes around its text")
        before = len(row) if len(row) < width else 0
        if row != names:  # joined files repeat their header
            yield dict(zip_longest(names, row[:width])) if file.columns else {names[place]: row[place]}


def _csv_records(
    lines: Iterator[str], number: int, separator: str, width: int, file: Opened
) -> Iterator[tuple[int, list[str]]]:
    """Where tabs part the cells, or nothing does, quotes are often just part of the text. Each record shows which."""
    taken: list[str] = []
    again: deque[str] = deque()
    may_be_literal, longest = separator == "\t" or width == 1, file.longest_row

    def all_rows() -> bool:
        return width > 1 and all(line.count(separator) == width - 1 for line in taken if line != "\n")

    def feed() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(lines, ""):
            if (size := len(line) + (size if taken else 0)) > longest:
                raise file.row_too_long()
            taken.append(line)
            if len(taken) == _SURELY_ROWS and taken.count("\n") < _SURELY_ROWS // 2 + 1 and all_rows():
                raise csv.Error("a quote is not closed")
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=width > 1, strict=True):
                if len(taken) > 1 and may_be_literal and all_rows():
                    break
                yield number, row
                number += len(taken)
                taken.clear()
            else:
                return
        except csv.Error as error:
            if not may_be_literal:
                raise GramvecError(f"{file.label}, line {number}: {error}; check the quotes around its text") from None
        yield number, taken[0].rstrip("\n").split(separator)
        number += 1
        again.extendleft(reversed(taken[1:]))
        taken.clear()
