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
    """Something to sort by, if all values are numbers, or dates whose order is not in doubt."""
    if not np.isnan(numbers := _numbers(values)).any():
        return numbers
    readings = [reading for reading in _as_dates(values) if not np.isnan(reading).any()]
    orders = {np.argsort(reading, kind="stable").tobytes() for reading in readings}
    return readings[0] if len(orders) == 1 else None


def cut(values: Sequence[str], breaks: Sequence[str], column: str) -> tuple[Offsets, list[str]]:
    """The period of each value, and each period's name, which is the range of the values in it."""
    if column_key(column) in ("file", "folder"):
        values = [_number_in(value) for value in values]
    numbers = _numbers(values)
    is_numeric = not np.isnan(numbers).any()
    attempts = [numbers] if is_numeric else [numbers, *_as_dates(values)]
    if not (readings := [reading for reading in attempts if not np.isnan(reading).any()]):
        best = min(attempts, key=lambda reading: np.count_nonzero(np.isnan(reading)))
        raise GramvecError(
            "`breaks` needs numbers such as 1234.5, or dates of one form such as 2001-09-11, "
            f"but {column!r} holds {_first_unread(values, best)[:40]!r}"
        )
    limits = _numbers(breaks) if is_numeric else _seconds(breaks, "ISO8601")
    if np.isnan(limits).any():
        kind = "a number" if is_numeric else "a year or a date such as 2001-09-11"
        odd = _first_unread(breaks, limits)
        raise GramvecError(f"the break {odd!r} is not {kind}, as {column!r} needs for values such as {values[0]!r}")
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


def _as_dates(values: Sequence[str]) -> list[Doubles]:
    """The values in each form of date that some of them have, with NaN for those that do not fit it."""
    if not np.isnan(iso := _seconds(values, "ISO8601")).any():
        return [iso]
    odd = _first_unread(values, iso)
    forms: dict[str | None, None] = {"%b %Y": None, "%B %Y": None}  # pandas guesses no month without a day
    with warnings.catch_warnings(), suppress(ValueError):
        warnings.simplefilter("ignore")  # that a date cannot have its day first, or its month
        # "May" is a month's whole name and its short one, so one value may not tell the form.
        for value in (odd, *values[:: 1 + len(values) // 20]):
            forms |= {guess_datetime_format(value, dayfirst=first): None for first in (False, True)}
    return [iso, *(_seconds(values, form) for form in forms if form and "%Y" in form)]
