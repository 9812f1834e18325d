"""Spearman's rank correlation, and its bootstrap interval."""

import math

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

RESAMPLES = 1000
_FEWEST = 3  # two pairs always correlate perfectly
_CELLS_AT_ONCE = 1 << 16


def spearman(first: Values, second: Values) -> float:
    """Ties share their mean rank. NaN if there are too few pairs, or one side is constant."""
    if len(first) < _FEWEST:
        return math.nan
    return float(_correlations(_places(first), _places(second), np.arange(len(first))[None])[0])


def interval(first: Values, second: Values, resamples: int = RESAMPLES) -> tuple[float, float]:
    """The middle 95% of the correlation over resamples of the pairs; the same resamples on every run."""
    size = len(first)
    if size < _FEWEST or not resamples:
        return math.nan, math.nan
    random, places = np.random.default_rng(0), (_places(first), _places(second))
    step = max(1, _CELLS_AT_ONCE // size)
    samples = (random.integers(size, size=(min(step, resamples - at), size)) for at in range(0, resamples, step))
    found = np.concatenate([_correlations(*places, sample) for sample in samples])
    found = found[~np.isnan(found)]
    low, high = np.quantile(found, [0.025, 0.975]) if len(found) else (math.nan, math.nan)
    return float(low), float(high)


def _places(values: Values) -> NDArray[np.intp]:
    """Each value's place among the distinct values. With these, ranking a resample is counting, not sorting."""
    return np.unique(values, return_inverse=True)[1]


def _correlations(first: NDArray[np.intp], second: NDArray[np.intp], samples: NDArray[np.int64]) -> Values:
    x, y = _centred_ranks(first[samples]), _centred_ranks(second[samples])
    xy, xx, yy = (np.einsum("ij,ij->i", a, b) for a, b in ((x, y), (x, x), (y, y)))
    with np.errstate(invalid="ignore"):
        return np.asarray(xy / np.sqrt(xx * yy))


def _centred_ranks(places: NDArray[np.intp]) -> Values:
    """For each row, twice the rank less twice its mean: whole numbers, whose sums are exact in any order."""
    rows, size = places.shape
    cells = places + size * np.arange(rows)[:, None]
    ties = np.bincount(cells.ravel(), minlength=rows * size).reshape(rows, size)
    return np.asarray((2 * ties.cumsum(axis=1) - ties - size).astype(np.float64).ravel()[cells])
