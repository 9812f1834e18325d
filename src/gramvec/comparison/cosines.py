"""Cosines between terms within each group, with their uncertainty.

Noise lengthens a vector and so lowers its cosines, most in the smallest group. Products are therefore taken only
between different clusters, whose noise is independent. Intervals come from the jackknife, which leaves out each block
of clusters in turn.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from gramvec.comparison.algebra import Doubles, sums_by
from gramvec.comparison.contexts import Sample
from gramvec.comparison.mapping import Mapping
from gramvec.comparison.permutations import LEAST_P
from gramvec.comparison.shifts import rounded
from gramvec.corpus.positions import Offsets

_BLOCKS = 256


class Estimate(NamedTuple):
    values: Doubles  # for each group: from all blocks, then without each; NaN where a term is too rare
    blocks: Offsets  # for each group, how many hold the rarest of the terms behind it


class Sums(NamedTuple):
    """A term's vectors and their weights, summed by group and block."""

    vectors: Doubles
    weights: Doubles
    lengths: Estimate

    @classmethod
    def of(cls, sample: Sample, mapping: Mapping, needed: Offsets) -> Self:
        size = len(needed)
        labels = sample.groups * _BLOCKS + sample.clusters % _BLOCKS
        vectors = sums_by(labels, size * _BLOCKS, mapping(sample.means, sample.groups), sample.weights).astype(
            np.float64
        )
        vectors = vectors.reshape(size, _BLOCKS, -1)
        weights = np.bincount(labels, sample.weights, size * _BLOCKS).astype(float).reshape(size, _BLOCKS, 1)
        squares = _mean_products((vectors, weights), (vectors, weights))
        known = (np.bincount(sample.groups, minlength=size) >= needed) & (squares > 0).all(axis=1)
        lengths = np.sqrt(np.where(known[:, None], squares, np.nan))
        return cls(vectors, weights, Estimate(lengths, np.count_nonzero(weights, axis=(1, 2))))

    @property
    def known(self) -> np.ndarray:
        """The groups that use the term enough."""
        return ~np.isnan(self.lengths.values[:, 0])


def _products(first: Doubles, second: Doubles) -> Doubles:
    """The sum of the products between different blocks: of all, then without each."""
    own = np.einsum("gbd,gbd->gb", first, second)
    crossed = np.einsum("gbd,gd->gb", first, second.sum(axis=1)) - own
    whole = crossed.sum(axis=1, keepdims=True)
    return np.hstack([whole, whole - crossed - (np.einsum("gbd,gd->gb", second, first.sum(axis=1)) - own)])


def _mean_products(first: Sequence[Doubles], second: Sequence[Doubles]) -> Doubles:
    weights = _products(first[1], second[1])
    return _products(first[0], second[0]) / np.where(weights > 1e-6, weights, np.nan)


def cosine(first: Sums, second: Sums) -> Estimate:
    products = _mean_products(first[:2], second[:2])
    blocks = np.minimum(first.lengths.blocks, second.lengths.blocks)
    return Estimate(products / (first.lengths.values * second.lengths.values), blocks)


def position(term: Sums, positive: Sequence[Sums], negative: Sequence[Sums]) -> Estimate:
    """The mean cosine with one pole's terms, less that with the other's."""
    near, far = ([cosine(term, other) for other in pole] for pole in (positive, negative))
    return Estimate(_values(near).mean(axis=0) - _values(far).mean(axis=0), _fewest([*near, *far]))


def effect_size(first: Sequence[Estimate], second: Sequence[Estimate]) -> Estimate:
    """WEAT's (Caliskan et al. 2017): the gap between two sets' mean positions, in standard deviations of them all."""
    gap, spread = _values(first).mean(axis=0) - _values(second).mean(axis=0), _values([*first, *second]).std(0, ddof=1)
    return Estimate(gap / np.where(spread > 0, spread, np.nan), _fewest([*first, *second]))


def _values(estimates: Sequence[Estimate]) -> Doubles:
    return np.array([estimate.values for estimate in estimates])


def _fewest(estimates: Sequence[Estimate]) -> Offsets:
    return np.array([estimate.blocks for estimate in estimates]).min(axis=0)


def by_group(estimate: Estimate, names: list[str], measure: str, limit: float = np.inf) -> pd.DataFrame:
    """Each group's value, its difference from the first group that has one, and the p-value that all are equal."""
    from scipy.special import fdtrc  # slow to import, and a report does without

    values, without = estimate.values[:, 0], estimate.values[:, 1:]
    errors = (without - without.mean(axis=1, keepdims=True)) * np.sqrt(1 - 1 / _BLOCKS)
    known = np.flatnonzero(~np.isnan(errors).any(axis=1))
    columns = (measure, "low", "high", "difference", "difference_low", "difference_high", "p")
    table = pd.DataFrame(np.nan, range(len(names)), columns)
    freedom = np.maximum(estimate.blocks[known] - 1, 1)
    values, errors = values[known], errors[known]
    variances = (errors * errors).sum(axis=1) + 1e-20
    table.iloc[known, :3] = _bounded(values, variances, freedom).clip(-limit, limit)
    if len(known) > 1:
        gaps, gap_errors = values[1:] - values[0], errors[1:] - errors[0]
        covariance = np.einsum("gb,hb->gh", gap_errors, gap_errors) + 1e-12 * np.eye(len(gaps))
        doubt = variances * variances / freedom
        pooled = (variances[1:] + variances[0]) ** 2 / (doubt[1:] + doubt[0])  # Welch's degrees of freedom
        table.iloc[known[1:], 3:6] = _bounded(gaps, covariance.diagonal(), pooled)
        table.iloc[known, 6] = fdtrc(len(gaps), pooled.min(), gaps @ np.linalg.solve(covariance, gaps) / len(gaps))
    table = table.round(4).assign(p=rounded(table["p"].clip(LEAST_P)))
    table.insert(0, "group", names)
    return table


def _bounded(values: Doubles, variances: Doubles, freedom: np.ndarray) -> Doubles:
    from scipy.special import stdtrit

    margins = stdtrit(freedom, 0.975) * np.sqrt(variances)
    return np.column_stack([values, values - margins, values + margins])
