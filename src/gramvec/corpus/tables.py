"""The texts in one column of CSV, JSON lines or Parquet."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from gramvec.corpus.blocks import undecodable
from gramvec.corpus.delimited import SEPARATORS, TITLE_ROWS, column_key
from gramvec.errors import GramvecError
from gramvec.settings import Reading

MAX_RECORD = 256 * 2**20  # characters
DEFAULT_COLUMN = "text"


class NoColumnError(GramvecError):
    def __init__(self, label: str, column: str | None, names: Iterable[str]) -> None:
        listed = ", ".join(repr(name[:30]) for name in islice(names, 12))
        super().__init__(f"{label} has no column {column or DEFAULT_COLUMN!r}; set `column` to one of {listed}")


def table_texts(kind: str, stream: IO[bytes], label: str, reading: Reading) -> Iterator[str]:
    """Each row's text. Empty cells are left out, and a list of tokens is joined."""
    if kind == "parquet":
        cells = _parquet_cells(stream, label, reading.column)
    else:
        cells = (_csv_cells if kind == "csv" else _json_cells)(_lines(stream, label, reading), label, reading.column)
    for cell in cells:
        if isinstance(cell, list) and all(isinstance(token, str) for token in cell):
            cell = " ".join(cell)
        if isinstance(cell, str):
            yield cell
        elif not isinstance(cell, int | float | None):
            raise GramvecError(f"{label}: the column holds {str(cell)[:40]}, which is not text")


def _place(names: Sequence[str], column: str | None) -> int | None:
    """The column of exactly that name, else of that name in any case."""
    wanted = column or DEFAULT_COLUMN
    if wanted in names:
        return names.index(wanted)
    return next((place for place, name in enumerate(names) if column_key(name[:200]) == column_key(wanted)), None)


def _lines(stream: IO[bytes], label: str, reading: Reading) -> Iterator[str]:
    text = io.TextIOWrapper(stream, reading.encoding)
    try:
        while line := text.readline(MAX_RECORD):
            if len(line) == MAX_RECORD:
                raise GramvecError(f"{label} has a row of over {MAX_RECORD >> 20} MiB, which is the limit")
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise undecodable(label, reading.encoding, error) from None


def _header(top: list[str], label: str, column: str | None) -> tuple[int, str, list[str]]:
    """The line, separator and names of the header. Only titles, which have fewer cells, may stand above it."""
    rows = [
        (line, separator, [name.strip() for name in next(csv.reader([text], delimiter=separator), [])])
        for line, text in enumerate(top[: 2 * TITLE_ROWS])
        for separator in "," + SEPARATORS
    ]
    filled = {(line, separator): sum(map(bool, cells)) for line, separator, cells in rows}
    named = [
        (line, separator, cells)
        for line, separator, cells in rows
        if _place(cells, column) is not None
        and all(filled[above, separator] < filled[line, separator] for above in range(line))
    ]
    wide = [row for row in rows if filled[row[:2]] > 1]
    candidates = named or wide or rows
    header = max((row for row in candidates if row[0] == candidates[0][0]), key=lambda row: len(row[2]))
    if not named:
        raise NoColumnError(label, column, header[2])
    return header


def _quoted(lines: list[str], separator: str) -> bool:
    """Tab-separated files often leave quotes as they are; then a field that opens with one seldom closes with it."""
    try:
        list(csv.reader(lines, delimiter=separator, strict=True))
    except csv.Error as error:
        return len(lines) > 900 and "end of data" in str(error)
    return True


def _csv_cells(lines: Iterator[str], label: str, column: str | None) -> Iterator[str]:
    csv.field_size_limit(MAX_RECORD)
    if not (top := list(islice(lines, 1000))):
        return
    start, separator, names = _header(top, label, column)
    place, body = _place(names, column) or 0, top[start + 1 :]
    literal = (separator == "\t" or len(names) == 1) and not _quoted(body, separator)
    rows = csv.reader(
        chain(body, lines),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=len(names) > 1,
        strict=True,
    )
    try:
        for row in rows:
            if len(names) == 1:
                yield separator.join(row)
            elif any(cell.strip() for cell in row[len(names) :]):
                raise csv.Error(f"{len(row)} cells under {len(names)} columns")
            elif len(row) > place and row != names:  # joined files repeat their header
                yield row[place]
    except csv.Error as error:
        line = start + 1 + rows.line_num
        raise GramvecError(f"{label}, line {line}: {error}; check the quotes around its text") from None


def _json_cells(lines: Iterator[str], label: str, column: str | None) -> Iterator[Any]:
    for line, record in _json_records(lines, label):
        if isinstance(record, dict):
            if (place := _place(names := list(record), column)) is None:
                raise NoColumnError(f"{label}, line {line},", column, names)
            record = record[names[place]]
        yield record


def _json_records(lines: Iterator[str], label: str) -> Iterator[tuple[int, Any]]:
    """A record a line, or one array of records over any number of lines."""
    first = True
    for line, text in enumerate(lines, 1):
        if not (opening := text.strip()):
            continue
        if first and (opening in ("[", "{") or opening[0] + opening[1:20].lstrip()[:1] == "[{"):
            pieces, size = [text], 0
            while size <= MAX_RECORD and (more := next(lines, "")):
                pieces.append(more)
                size += len(more)
            if size > MAX_RECORD:
                raise GramvecError(f"{label} is one JSON value of over {MAX_RECORD >> 20} MiB; write a record a line")
            value = _parsed("".join(pieces), label, line)
            yield from ((line, record) for record in (value if isinstance(value, list) else [value]))
        else:
            yield line, _parsed(text.rstrip(), label, line)
        first = False


def _parsed(text: str, label: str, line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        place, fault = line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "too large or too deep")
        raise GramvecError(f"{label}, line {place}: not valid JSON ({fault})") from None


def _parquet_cells(stream: IO[bytes], label: str, column: str | None) -> Iterator[Any]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(stream if stream.seekable() else io.BytesIO(stream.read()))
        if (place := _place(names := file.schema_arrow.names, column)) is None:
            raise NoColumnError(label, column, names)
        for batch in file.iter_batches(1024, columns=[names[place]], use_threads=False):
            yield from batch.column(0).to_pylist()
    except (pyarrow.ArrowException, OSError) as error:
        raise GramvecError(f"{label} is not a whole Parquet file ({str(error).splitlines()[0]})") from None
