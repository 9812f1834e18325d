"""The rows of a table, of any format, as documents."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from gramvec.corpus.blocks import BLOCK, slices, whole_blocks
from gramvec.corpus.columns import NoColumnError, name_among
from gramvec.corpus.csv_table import csv_rows
from gramvec.corpus.json_table import json_rows
from gramvec.corpus.opened import Cells, Found, Opened
from gramvec.corpus.parquet_table import parquet_rows
from gramvec.corpus.wrapping import units_of
from gramvec.errors import GramvecError
from gramvec.text.normalize import as_piece

WIKI_RECORD = re.compile(rb'\s*\{"id": "\d+", (?:"revid": "\d*", )?"url": ')
_PATIENCE = 1000  # records that may all lack a column before it counts as missing


def table_cells(file: Opened) -> Iterator[tuple[Cells, Any]]:
    """Each row, and its cell of text. Where JSON has a string or a list in place of a row, that is the text."""
    rows = {"csv": csv_rows, "tsv": csv_rows, "parquet": parquet_rows, "records": _own_rows}.get(file.kind, json_rows)
    column, found = file.text_column, False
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


def _own_rows(file: Opened) -> Iterator[Any]:
    return map(orjson.loads, file.stream)
