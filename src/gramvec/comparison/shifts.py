"""Each term's shift between groups: its size, its interval and the evidence for it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gramvec.comparison.algebra import Doubles
from gramvec.comparison.contexts import Sample
from gramvec.comparison.distances import Distance, distance_of
from gramvec.comparison.intervals import intervals
from gramvec.comparison.permutations import Test, permutation_test
from gramvec.corpus.positions import Offsets

FEWEST_UNITS = 5
LEVEL = 0.05
FINDINGS = (*Test._fields, *Distance._fields)


def needed_units(sizes: Offsets, min_documents: int | None) -> Offsets:
    """In how many of each group's units a term must be used."""
    return np.full(len(sizes), min_documents) if min_documents else np.where(sizes < 50, FEWEST_UNITS, 10)


def findings_of(sample: Sample, size: int, trend: Doubles, key: np.uint64) -> tuple[float, ...]:
    """The FINDINGS of a reduced sample."""
    return (*permutation_test(sample, size, trend, key), *distance_of(sample, size, trend))


def sizes_of(findings: pd.DataFrame, scale: float) -> pd.DataFrame:
    """`shift`, `low` and `high`, in units of `scale`."""
    estimate, noise, spread, skew, growth = (
        findings[name].to_numpy() for name in ("corrected", "noise", "spread", "skew", "growth")
    )
    low, high = intervals(estimate, spread * np.maximum(noise, 0), skew, growth)
    low[findings["p"].to_numpy() >= LEVEL] = 0  # the deals know the estimate's law at zero better than its moments do
    columns = {"shift": np.maximum(estimate, 0), "low": low, "high": high}
    return pd.DataFrame({name: rounded(values / scale) for name, values in columns.items()}, findings.index)


def shifts_table(findings: pd.DataFrame, scale: float, ordered: bool) -> pd.DataFrame:
    """The strongest evidence first and, where that is equal, the largest shift that is sure."""
    table = sizes_of(findings, scale)
    table["p"] = rounded(findings["p"].to_numpy())
    table["q"] = rounded(false_discovery_rates(table["p"].to_numpy()))
    if ordered:
        table["trend"] = rounded(np.maximum(findings["trend"].to_numpy(), 0) / scale)
        table["trend_p"] = rounded(findings["trend_p"].to_numpy())
        table["trend_q"] = rounded(false_discovery_rates(table["trend_p"].to_numpy()))
    return table.iloc[np.lexsort((-table["shift"], -table["low"], table["p"]))]


def false_discovery_rates(p: Doubles) -> Doubles:
    """Benjamini and Hochberg's."""
    order = np.argsort(p, kind="stable")
    rates = np.empty(len(p))
    rates[order] = np.minimum.accumulate((p[order] * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return rates


def rounded(values: NDArray[np.floating]) -> Doubles:
    """To three digits, which is more than any of these numbers is sure of."""
    return np.array([float(f"{value:.3g}") for value in values.tolist()])
