"""A document's columns: found by name however it is cased or spaced, and with their values as text."""

import re
import unicodedata
from collections.abc import Collection
from datetime import date
from functools import lru_cache
from typing import Any

from gramvec.errors import GramvecError, did_you_mean

# What word processors and spreadsheets put for quotes and dashes.
_TYPED = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212", "''\"\"----")


class NoColumnError(GramvecError):
    def __init__(self, label: str, column: str, names: Collection[str], setting: str = "") -> None:
        listed = ", ".join(repr(name[:30]) for name in list(names)[:12])
        advice = f"set `{setting}` to one of {listed}" if setting else f"it has {listed}{did_you_mean(column, names)}"
        super().__init__(f"{label} has no column {column!r}; {advice}")


def column_key(name: str) -> str:
    """A column's name without case, spaces or marks: `Word 1` is `word1`."""
    return re.sub(r"[\W_]+", "", name.casefold())


@lru_cache(256)
def name_among(names: tuple[str, ...], wanted: str) -> str | None:
    """The column of exactly that name, else of that name in any case."""
    if wanted in names:
        return wanted
    return next((name for name in names if column_key(name[:200]) == column_key(wanted)), None)


def value_of(cell: Any) -> str | None:
    """A cell as a spreadsheet shows it, or None if it is empty."""
    if isinstance(cell, float):
        cell = None if cell != cell else int(cell) if cell.is_integer() else cell
    elif isinstance(cell, date):
        cell = cell.isoformat().removesuffix("T00:00:00")
    return None if cell is None else str(cell).strip() or None


def value_key(value: str) -> str:
    """Equal for spellings of a value that differ only in case, spaces, quotes or dashes, and for 2019 and 2019.0."""
    key = " ".join(unicodedata.normalize("NFKC", value).casefold().translate(_TYPED).split())
    return key.removesuffix(".0") if key[:-2].isdigit() else key
