"""Numbers as a table shows them. A missing number is None or NaN, and shows as a dash."""

import math
import statistics
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

Record = dict[str, Any]
NOTHING = "–"


def is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def number(value: float | None, digits: int = 0, unit: str = "") -> str:
    """Halves round up, as a reader would round a published figure."""
    if is_missing(value):
        return NOTHING
    return f"{Decimal(str(value)).quantize(Decimal(10) ** -digits, ROUND_HALF_UP):z,f}{unit}"


def plus_minus(value: float | None, margin: float | None, digits: int) -> str:
    shown = number(value, digits)
    return shown if is_missing(value) or is_missing(margin) else f"{shown} ±{number(margin, digits)}"


def with_coverage(score: str, coverage: float | None) -> str:
    return score if coverage is None else f"{score} ({covered_share(coverage)})"


def covered_share(percent: float) -> str:
    """Rounded, except that only all shows as 100% and only none as 0%."""
    return "<1%" if 0 < percent < 0.5 else number(min(percent, 99) if percent < 100 else percent, 0, "%")


def size(count: int | None) -> str | None:
    """As in 950, 17M and 1.4B."""
    if count is None:
        return None
    rounded = float(f"{count:.3g}")
    scale, letter = next(step for step in ((1e9, "B"), (1e6, "M"), (1e3, "K"), (0, "")) if rounded >= step[0])
    return f"{rounded / (scale or 1):g}{letter}"


def percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None


def mean_and_spread(values: Iterable[float | None]) -> tuple[float | None, float | None]:
    """The mean and the sample standard deviation. One missing value makes both missing."""
    given = list(values)
    known = [value for value in given if value is not None and not math.isnan(value)]
    if not known or len(known) < len(given):
        return None, None
    return statistics.fmean(known), statistics.stdev(known) if len(known) > 1 else None


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest:02} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60:02} min"
