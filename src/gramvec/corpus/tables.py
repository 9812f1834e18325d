"""The rows of CSV, JSON and Parquet."""

import csv
import json
import re
import shutil
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice, zip_longest
from typing import Any

import orjson

from gramvec.corpus.blocks import BLOCK, slices, whole_blocks
from gramvec.corpus.columns import NoColumnError, name_among
from gramvec.corpus.delimited import SEPARATORS, TITLE_ROWS
from gramvec.corpus.opened import MAX_ROW, Cells, Found, Opened
from gramvec.corpus.wrapping import units_of
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.room import fit
from gramvec.text.normalize import as_piece

WIKI_RECORD = re.compile(rb'\s*\{"id": "\d+", (?:"revid": "\d*", )?"url": ')
_PATIENCE = 1000  # records that may all lack a column before it counts as missing
_SURELY_ROWS = 20  # lines inside quotes that each have a whole row's cells
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_PARQUET_PAGE = 1024  # rows that writers put in a page, however long they are


def text_column(file: Opened) -> str:
    return file.reading.column or "text"


def table_cells(file: Opened) -> Iterator[tuple[Cells, Any]]:
    """Each row, and its cell of text. Where JSON has a string or a list in place of a row, that is the text."""
    rows = {"csv": _csv_rows, "tsv": _csv_rows, "parquet": _parquet_rows, "records": _own_rows}.get(
        file.kind, _json_rows
    )
    column, found = text_column(file), False
    names: Cells = {}
    for number, row in enumerate(rows(file)):
        if not isinstance(row, dict):
            found = True
            yield {}, row
        elif (name := column if column in row else name_among(tuple(row), column)) is not None:
            found = True
            yield row, row[name]
        elif found or number < _PATIENCE:
            names.update({} if found else row)
            yield row, None
        else:
            break
    if names and not found:
        raise NoColumnError(file.label, column, names, "column")


def table_documents(file: Opened, wiki: bool) -> Iterator[Found]:
    unit = "line" if wiki and file.reading.unit != "file" else file.reading.unit
    for number, (row, cell) in enumerate(table_cells(file), 1):
        if isinstance(cell, list):
            cell = _spaced(cell, file, number)
        if isinstance(cell, str) and cell and not cell.isspace():
            text = cell.encode("utf-8", "replace")  # JSON can spell half of a surrogate pair
            if "\n" in cell or "\r" in cell:
                text = units_of(text, unit)
            yield row, whole_blocks(slices(text)) if len(text) > BLOCK else (text,)
        elif isinstance(cell, str | int | float | None):
            yield row, None
        else:
            raise GramvecError(f"{file.label}, row {number:,}: the column holds {str(cell)[:40]}, which is not text")


def _spaced(tokens: list[Any], file: Opened, number: int) -> str:
    try:
        text = " ".join(tokens)
    except TypeError:
        raise GramvecError(f"{file.label}, row {number:,}: {str(tokens)[:40]} is not a list of strings") from None
    if text.count(" ") < len(tokens) and not ("\n" in text or "\r" in text or "\t" in text):
        return text
    return " ".join(map(as_piece, tokens) if file.raw else text.split())


def _header(top: list[str], file: Opened) -> tuple[int, str, list[str]]:
    """The line, separator and names of the header. Only titles, which have fewer cells, may stand above it."""
    widest: list[str] = []
    for line, text in enumerate(top):
        cuts = {mark: [name.strip() for name in next(csv.reader([text], delimiter=mark))] for mark in "," + SEPARATORS}
        separator, names = max(cuts.items(), key=lambda cut: len(cut[1]))
        if sum(map(bool, names)) > sum(map(bool, widest)):
            if (name := name_among(tuple(names), text_column(file))) is not None:
                if names.count(name) > 1:
                    raise GramvecError(f"{file.label} has {names.count(name)} columns named {name!r}")
                return line, separator, names
            widest = names
    raise NoColumnError(file.label, text_column(file), widest, "column")


def _csv_rows(file: Opened) -> Iterator[Cells]:
    csv.field_size_limit(MAX_ROW)
    lines = file.lines(file.longest_row + 1)
    if not "".join(top := list(islice(lines, TITLE_ROWS))).strip():
        return
    start, separator, names = _header(top, file)
    width, before = len(names), 0
    place = names.index(name_among(tuple(names), text_column(file)) or "")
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


def _own_rows(file: Opened) -> Iterator[Any]:
    return map(orjson.loads, file.stream)


def _json_rows(file: Opened) -> Iterator[Any]:
    """Values one after another, or the items of one array. Only the record in hand is ever in memory."""
    decode, longest = json.JSONDecoder(strict=False).raw_decode, file.longest_row
    pieces = file.lines(BLOCK // 8)
    text, line = "", 1  # the line on which `text` starts
    while not text.strip() and (piece := next(pieces, "")):
        text += piece
    in_array = bool(re.match(r"\s*\[" if file.kind == "json" else r"\s*\[\s*(?:\{|$)", text))  # or a list of tokens
    at = text.index("[") + 1 if in_array else 0
    while True:
        at = _BETWEEN_RECORDS.match(text, at).end()  # type: ignore[union-attr]
        if in_array and text.startswith("]", at):
            if any(map(str.strip, chain([text[at + 1 :]], pieces))):
                raise GramvecError(f"{file.label} goes on after its array; for a value a line, set `format` to jsonl")
            return
        try:
            row, end = decode(text, at)
        except (ValueError, RecursionError) as error:
            cause, place = getattr(error, "msg", "too large or too deep"), getattr(error, "pos", at)
            is_cut = place > len(text) - 12 or cause.startswith("Unterminated")
            if is_cut and len(text) - at > longest:
                raise file.row_too_long() from None
            if not (more := _more(pieces, max(BLOCK // 8, len(text) - at)) if is_cut else ""):
                if at == len(text) and not in_array:
                    return
                line += text.count("\n", 0, min(place, len(text) - 1))
                raise GramvecError(f"{file.label}, line {line}: not valid JSON ({cause})") from None
            text, at, line = text[at:] + more, 0, line + text.count("\n", 0, at)
        else:
            at = end
            yield row


def _more(pieces: Iterator[str], size: int) -> str:
    taken = []
    while size > 0 and (piece := next(pieces, "")):
        taken.append(piece)
        size -= len(piece)
    return "".join(taken)


def _parquet_rows(file: Opened) -> Iterator[Cells]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    with ExitStack() as stack:
        source: Any = stack.enter_context(file.path.open("rb"))
        if source.read(4) != b"PAR1":  # it is packed, and its index is at the end
            shutil.copyfileobj(file.stream, source := stack.enter_context(tempfile.TemporaryFile()))
        try:
            table = ParquetFile(source, buffer_size=BLOCK, pre_buffer=False)
            names = tuple(table.schema_arrow.names)
            if (text := name_among(names, text_column(file))) is None:
                raise NoColumnError(file.label, text_column(file), names, "column")
            wanted = list(filter(None, dict.fromkeys([text, *(name_among(names, name) for name in file.columns)])))
            size = _batch_size(table, text, file)
            for batch in table.iter_batches(size, columns=wanted, use_threads=False):
                if (errors := file.reading.encoding_errors) != "strict" and not batch.schema.types[0].num_fields:
                    cells = batch.column(0).cast(pyarrow.large_binary()).to_pylist()
                    batch = batch.set_column(
                        0, text, pyarrow.array([(cell or b"").decode(errors=errors) for cell in cells])
                    )
                if file.columns:
                    yield from (dict.fromkeys(names) | row for row in batch.to_pylist())
                else:
                    yield from ({text: cell} for cell in batch.column(0).to_pylist())
        except UnicodeError:
            raise GramvecError(f"{file.label} has a cell that is not UTF-8; set `encoding_errors` to go on") from None
        except (pyarrow.ArrowException, OSError) as error:
            raise GramvecError(f"{file.label} is not a whole Parquet file ({str(error).splitlines()[0]})") from None


def _batch_size(table: Any, column: str, file: Opened) -> int:
    """Rows that make about a block. Sizes on file count a repeated text once, so the first rows are measured too."""
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    chunks = [group.column(place) for group in groups for place in range(group.num_columns)]
    sizes = [
        (chunk.total_uncompressed_size, chunk.num_values or 1) for chunk in chunks if chunk.path_in_schema == column
    ]
    if file.memory is not None:  # a page is unpacked whole, and then copied if it is a dictionary
        page = max((size * min(1, _PARQUET_PAGE / rows) for size, rows in sizes), default=0)
        fit(Job(1, file.memory), f"reading a page of {file.label}", 2 * page, advice="write it in smaller row groups")
    first = [batch.nbytes // 4 for batch in islice(table.iter_batches(4, columns=[column], use_threads=False), 1)]
    return int(min(256, 1 + BLOCK // max([1, *first, *(size // rows for size, rows in sizes)])))
