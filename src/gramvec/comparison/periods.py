"""A column's values as numbers or dates, and cut into periods."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from gramvec.comparison.algebra import Doubles
from gramvec.corpus.columns import column_key
from gramvec.corpus.positions import Offsets
from gramvec.errors import GramvecError

# What programs and people write where a number or a date is not known.
NOT_KNOWN = frozenset({"na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "n.d.", "-", ".", "?"})
_EPOCH = pd.Timestamp(0, tz="UTC", unit="s")


def ranks_of(values: Sequence[str]) -> Doubles | None:
    """Something to sort by, if all values are numbers or ISO dates."""
    numbers = _numbers(values)
    ranks = _seconds(values, "ISO8601") if np.isnan(numbers).any() else numbers
    return None if np.isnan(ranks).any() else ranks


def cut(values: Sequence[str], breaks: Sequence[str], column: str) -> tuple[Offsets, list[str]]:
    """The period of each value, and each period's name, which is the range of the values in it."""
    if column_key(column) in ("file", "folder"):
        values = [_number_in(value) for value in values]
    numbers = _numbers(values)
    if is_numeric := np.isnan(numbers).mean() < 0.5:
        if np.isnan(numbers).any():
            raise _not_cuttable(column, _first_unread(values, numbers))
        readings, limits = [numbers], _numbers(breaks)
    else:
        readings, limits = _dates(values, column), _seconds(breaks, "ISO8601")
    if np.isnan(limits).any():
        kind = "a number" if is_numeric else "a year or a date such as 2001-09-11"
        raise GramvecError(f"the break {_first_unread(breaks, limits)!r} is not {kind}, as {column!r} needs")
    limits, places = np.unique(limits, return_index=True)
    periods, *others = (np.searchsorted(limits, reading, "right") for reading in readings)
    if others and len(unclear := np.flatnonzero(others[0] != periods)):
        raise GramvecError(
            f"{column!r} has dates such as {values[unclear[0]]!r}, in which the day or the month may come first; "
            "write them as 2001-09-11"
        )

    names, edges = [], [breaks[place] for place in places]
    for period in range(len(limits) + 1):
        if not len(inside := readings[0][periods == period]):
            bounds = [f"from {edges[period - 1]}"] if period else []
            bounds += [f"before {edges[period]}"] if period < len(edges) else []
            whole = _range_name(readings[0], is_numeric)
            raise GramvecError(f"no document has {column} {' and '.join(bounds)}; its values are {whole}")
        names.append(_range_name(inside, is_numeric))
    return periods, names


def _first_unread(values: Sequence[str], reading: Doubles) -> str:
    return values[int(np.isnan(reading).argmax())]


def _number_in(name: str) -> str:
    """The first date in a file's name, else its first year, else its first number."""
    found = (re.search(pattern, name) for pattern in (r"\d{4}-\d\d-\d\d", r"(?<!\d)\d{4}(?!\d)", r"\d+"))
    return next((match[0] for match in found if match), name)


def _range_name(values: Doubles, is_numeric: bool) -> str:
    ends = values.min(), values.max()
    if is_numeric:
        first, last = (f"{end:.15g}" for end in ends)
    else:
        first, last = (str(np.datetime64(int(end), "s")).removesuffix("T00:00:00") for end in ends)
    if first == last:
        return first
    return f"{first}-{last}" if (first + last).isdigit() else f"{first} to {last}"


def _numbers(values: Sequence[str]) -> Doubles:
    numbers = pd.to_numeric(pd.Series(values, dtype=object), errors="coerce").to_numpy(float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _seconds(values: Sequence[str], form: str) -> Doubles:
    dates = pd.to_datetime(pd.Series(values, dtype=object), format=form, errors="coerce", utc=True)
    return np.asarray((dates.dt.as_unit("s") - _EPOCH).dt.total_seconds(), float)


def _dates(values: Sequence[str], column: str) -> list[Doubles]:
    """Each way to read all the values as dates of one form."""
    if not np.isnan(iso := _seconds(values, "ISO8601")).any():
        return [iso]
    odd = _first_unread(values, iso)
    forms: dict[str | None, None] = {}
    with warnings.catch_warnings(), suppress(ValueError):
        warnings.simplefilter("ignore")  # that a date cannot have its day first, or its month
        # "May" is a month's whole name and its short one, so one value may not tell the form.
        for value in (odd, *values[:: 1 + len(values) // 20]):
            forms |= {guess_datetime_format(value, dayfirst=first): None for first in (False, True)}
    readings = [_seconds(values, form) for form in forms if form and "%Y" in form]
    if whole := [reading for reading in readings if not np.isnan(reading).any()]:
        return whole
    raise _not_cuttable(column, _first_unread(values, readings[0]) if readings else odd)


def _not_cuttable(column: str, value: str) -> GramvecError:
    return GramvecError(
        f"`breaks` needs numbers, or dates of one form such as 2001-09-11, but {column!r} holds {value[:40]!r}"
    )
