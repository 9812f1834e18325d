"""Each term's shift between groups: its size, its interval and the evidence for it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from gramvec.comparison.algebra import Doubles, column_means, cross_products, inverse_root
from gramvec.comparison.contexts import Sample
from gramvec.comparison.distances import Distance, distance_of, trend_weights
from gramvec.comparison.intervals import intervals
from gramvec.comparison.permutations import BRIEF, USUAL, Effort, Test, permutation_test
from gramvec.comparison.uses import MOST_UNITS
from gramvec.corpus.positions import Offsets
from gramvec.kernels.product import product
from gramvec.kernels.random import random_key

LEVEL = 0.05
_SLIGHT = 0.05
_WIDESPREAD = 0.25  # of the units
_CLOSE_BELOW, _CLOSE_ABOVE = 30, 3  # times the p-value at which discoveries end
_CLOSE_MATCHES, _CLOSE_UNITS = 20, 400_000_000  # the latter takes a second or two
_LEAST_RIDGE = 0.05
_LEAST_SCALE = 0.01  # real text gives 0.1 to 0.3; shuffled words give 0, which is no unit


class Finding(NamedTuple):
    p: float
    trend_p: float
    trend: float
    length: float
    plain: tuple[float, ...]  # the arguments of `intervals`
    evened: tuple[float, ...]  # likewise, of a distance that is no greater


def finding_of(sample: Sample, sizes: Offsets, ordered: bool, key: np.uint64, effort: Effort = USUAL) -> Finding:
    """Of one term's reduced sample, in groups that have so many units in all."""
    size = len(sizes)
    trend = trend_weights(size) if ordered else np.empty(0)
    share = len(sample.groups) / np.minimum(sizes, MOST_UNITS).sum()
    test = permutation_test(sample, size, trend, key, BRIEF if share > _WIDESPREAD else effort)
    distance = distance_of(sample, size, trend)
    plain = evened = _law(test, distance)
    if share > _WIDESPREAD:
        sample = _evened(sample, share)
        test = permutation_test(sample, size, trend, key, effort)
        evened = _law(test, distance_of(sample, size, trend))
    return Finding(test.p, test.trend_p, distance.trend, distance.length, plain, evened)


def _law(test: Test, distance: Distance) -> tuple[float, ...]:
    return distance.corrected, test.spread * max(distance.noise, 0), test.skew, distance.growth


def _evened(sample: Sample, share: float) -> Sample:
    """Damp the directions in which the units vary most, the more so the larger the share of units that use the term.

    Widespread terms all vary with the same traits of the same documents, such as their age. Undamped, a chance
    imbalance in one trait would make hundreds of them significant at once. The groups play no part, so the test stays
    exact.
    """
    centred = sample.means - column_means(sample.means, sample.weights)
    covariance = cross_products(centred, centred, sample.weights * sample.weights)
    odds = (1 - share) / share
    ridge = _LEAST_RIDGE + odds * odds
    scale = np.float32(math.sqrt(ridge * math.fsum(covariance.diagonal()) / len(covariance)))
    return sample._replace(means=product(centred, inverse_root(covariance, ridge).T * scale))


def close_calls(p: Doubles) -> tuple[Offsets, Effort]:
    """The terms that more deals could turn into discoveries or out of them, and the effort that settles it.

    Where few terms shift, discoveries end at a p-value beyond the usual deals. There `p` comes from a fitted tail, and
    is often off by a factor of three. Where many do, the usual deals reach far enough, and no call is close.
    """
    edge = LEVEL * max(1, int((false_discovery_rates(p) < LEVEL).sum())) / len(p)
    places = np.flatnonzero((p > edge / _CLOSE_BELOW) & (p < min(edge * _CLOSE_ABOVE, 1 / USUAL.fewest)))
    if edge * USUAL.fewest >= 1 or not len(places):
        return places[:0], USUAL
    return places, Effort(USUAL.fewest, int(_CLOSE_MATCHES / edge), max(_CLOSE_UNITS // len(places), USUAL.units))


def sizes_of(findings: Sequence[Finding], scale: float) -> pd.DataFrame:
    """`shift`, `low` and `high`, in units of `scale`."""
    plain = np.array([finding.plain for finding in findings]).reshape(-1, 4).T
    evened = np.array([finding.evened for finding in findings]).reshape(-1, 4).T
    low, high = intervals(*plain)
    low = np.maximum(low, intervals(*evened)[0])
    # The deals know the estimate's law at zero better than its moments do.
    low[np.array([finding.p for finding in findings]) >= LEVEL] = 0
    shift = np.maximum(plain[0], low)
    columns = {"shift": shift, "low": low, "high": np.maximum(high, shift)}
    return pd.DataFrame({name: rounded(values / scale) for name, values in columns.items()})


def shifts_table(findings: Sequence[Finding], scale: float, ordered: bool) -> pd.DataFrame:
    """The strongest evidence first and, where that is equal, the largest shift that is sure.

    Slight shifts wait until the other findings are listed: "the" is so common that any change of subject shows in it.
    """
    table = sizes_of(findings, scale)
    table["p"] = p = rounded([finding.p for finding in findings])
    table["q"] = rounded(false_discovery_rates(p))
    if ordered:
        table["trend"] = rounded([max(finding.trend, 0) / scale for finding in findings])
        table["trend_p"] = trend_p = rounded([finding.trend_p for finding in findings])
        table["trend_q"] = rounded(false_discovery_rates(trend_p))
    notable = (table["q"] < LEVEL) & (table["shift"] >= _SLIGHT)
    return table.iloc[np.lexsort((-table["shift"], -table["low"], p, ~notable))]


def shifts_from_first(samples: Iterable[Sample], sizes: Offsets, needed: Offsets, scale: float) -> pd.DataFrame:
    """For each reduced sample and group: `shift`, `low`, `high` and `p` against the first group with enough units."""
    firsts, others, findings, rows = [], [], [], 0
    for sample in samples:
        common = np.flatnonzero(np.bincount(sample.groups, minlength=len(sizes)) >= needed).tolist()
        firsts += [rows + group for group in common[:1]]
        for group in common[1:]:
            pair = sample.rows((sample.groups == common[0]) | (sample.groups == group))
            pair = pair._replace(groups=(pair.groups == group).astype(np.int32))
            findings.append(finding_of(pair, sizes[[common[0], group]], False, random_key("course")))
            others.append(rows + group)
        rows += len(sizes)
    table = np.full((rows, 4), np.nan)
    table[firsts, :3] = 0
    table[others, :3] = sizes_of(findings, scale)
    table[others, 3] = rounded(finding.p for finding in findings)
    return pd.DataFrame(table, columns=["shift", "low", "high", "p"])


def scale_of(findings: Sequence[Finding]) -> float:
    """The squared distance between two typical terms whose contexts have nothing in common."""
    return max(2 * math.fsum(finding.length for finding in findings) / len(findings), _LEAST_SCALE)


def false_discovery_rates(p: Doubles) -> Doubles:
    """Benjamini and Hochberg's."""
    order = np.argsort(p, kind="stable")
    rates = np.empty(len(p))
    rates[order] = np.minimum.accumulate((p[order] * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return rates


def rounded(values: Iterable[float]) -> Doubles:
    """To three digits, which is more than any of these numbers is sure of."""
    return np.array([float(f"{value:.3g}") for value in values])
