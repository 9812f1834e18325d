"""How far apart the groups' mean contexts lie, less what the spread between units would give by itself."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.algebra import Doubles
from gramvec.comparison.contexts import TESTED, Sample
from gramvec.kernels.jit import inline, kernel


class Distance(NamedTuple):
    """Squared distances, as means over the pairs of groups."""

    corrected: float  # unbiased, so it can be negative
    noise: float  # what was taken off
    growth: float  # the variance of `corrected` grows by this much for each unit of the true distance
    trend: float  # from the first group to the last along a straight line, corrected likewise
    length: float  # of the centre of the groups' means, corrected likewise


def distance_of(sample: Sample, size: int, trend: Doubles) -> Distance:
    """`sample` is reduced, and has two units or more in each of `size` groups."""
    room = np.zeros((size, TESTED)), np.zeros((size, 2)), np.zeros((8, TESTED))
    return Distance(*_distance(tuple(sample), trend if len(trend) else np.zeros(size), room))


def trend_weights(size: int) -> Doubles:
    """What turns the groups' values into the rise of their least-squares line, from the first group to the last."""
    steps = np.arange(size) - (size - 1) / 2
    return steps * 12 / (size * (size + 1))


@inline
def _square(vector: Doubles) -> float:
    total = 0.0
    for value in vector:
        total += value * value
    return total


@inline
def _add(weight: float, vector: NDArray[np.floating], sums: Doubles) -> None:
    for k in range(len(sums)):
        sums[k] += weight * vector[k]


@inline
def _add_squares(vector: Doubles, sums: Doubles) -> None:
    for k in range(len(sums)):
        sums[k] += vector[k] * vector[k]


@inline
def _sum(vector: Doubles) -> float:
    """In four runs, which need not wait for each other."""
    a = b = c = d = 0.0
    for k in range(0, TESTED, 4):
        a, b, c, d = a + vector[k], b + vector[k + 1], c + vector[k + 2], d + vector[k + 3]
    return (a + b) + (c + d)


@kernel
def _distance(sample: tuple, trend: Doubles, room: tuple) -> tuple:
    rows, weights, groups, clusters = sample
    means, masses, vectors = room
    size, centre, pooled, sloped = len(means), vectors[0], vectors[1], vectors[2]
    pull, error, errors, pooled_squares, sloped_squares = vectors[3], vectors[4], vectors[5], vectors[6], vectors[7]
    for unit in range(len(rows)):
        masses[groups[unit], 0] += weights[unit]
    for unit in range(len(rows)):
        share = weights[unit] / masses[groups[unit], 0]
        masses[groups[unit], 1] += share * share
        _add(share, rows[unit], means[groups[unit]])

    between = along = 0.0
    for k in range(TESTED):
        slope = 0.0
        for group in range(size):
            centre[k] += means[group, k] / size
            slope += trend[group] * means[group, k]
        along += slope * slope
        for group in range(size):
            between += (means[group, k] - centre[k]) * (means[group, k] - centre[k])

    # A cluster's errors in different groups go together, so they are summed before they are squared.
    # Each direction has sums of its own, so that a short loop can take several directions at once.
    pulls = 0.0
    for unit in range(len(rows)):
        group = groups[unit]
        share = weights[unit] / masses[group, 0]
        scale = share / math.sqrt(1 - 2 * share + masses[group, 1])  # a unit draws its group's mean toward itself
        own, mean = rows[unit], means[group]
        for k in range(len(error)):
            error[k] = scale * (own[k] - mean[k])
        _add_squares(error, errors)
        _add(1.0, error, pooled)
        _add(trend[group], error, sloped)
        for k in range(len(error)):
            pull[k] += error[k] * (mean[k] - centre[k])
        if unit + 1 == len(rows) or clusters[unit + 1] != clusters[unit]:
            _add_squares(pooled, pooled_squares)
            _add_squares(sloped, sloped_squares)
            pulls += _sum(pull) * _sum(pull)
            for sums in pooled, sloped, pull:
                for k in range(len(sums)):
                    sums[k] = 0

    shared, trend_noise = _sum(pooled_squares) / size, _sum(sloped_squares)
    pairs, noise = 2 / (size - 1), _sum(errors) - shared
    growth = 4 * pairs * pulls / (between + 1e-30)
    return pairs * (between - noise), pairs * noise, growth, along - trend_noise, _square(centre) - shared / size
