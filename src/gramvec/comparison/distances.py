"""How far apart the groups' mean contexts lie, less what the spread between units would give by itself."""

import math
from typing import NamedTuple

import numpy as np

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
    room = np.zeros((size, TESTED)), np.zeros((size, 2)), np.zeros((3, TESTED))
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


@kernel
def _distance(sample: tuple, trend: Doubles, room: tuple) -> tuple:
    rows, weights, groups, clusters = sample
    means, masses, vectors = room
    size, centre, pooled, sloped = len(means), vectors[0], vectors[1], vectors[2]
    for unit in range(len(rows)):
        masses[groups[unit], 0] += weights[unit]
    for unit in range(len(rows)):
        share = weights[unit] / masses[groups[unit], 0]
        masses[groups[unit], 1] += share * share
        for k in range(TESTED):
            means[groups[unit], k] += share * rows[unit, k]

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
    errors = shared = trend_noise = pulls = pull = 0.0
    for unit in range(len(rows)):
        group = groups[unit]
        share = weights[unit] / masses[group, 0]
        scale = share / math.sqrt(1 - 2 * share + masses[group, 1])  # a unit draws its group's mean toward itself
        for k in range(TESTED):
            error = scale * (rows[unit, k] - means[group, k])
            errors += error * error
            pull += error * (means[group, k] - centre[k])
            pooled[k] += error
            sloped[k] += error * trend[group]
        if unit + 1 == len(rows) or clusters[unit + 1] != clusters[unit]:
            shared += _square(pooled) / size
            trend_noise += _square(sloped)
            pulls += pull * pull
            pooled[:] = sloped[:] = pull = 0.0

    pairs, noise = 2 / (size - 1), errors - shared
    growth = 4 * pairs * pulls / (between + 1e-30)
    return pairs * (between - noise), pairs * noise, growth, along - trend_noise, _square(centre) - shared / size
