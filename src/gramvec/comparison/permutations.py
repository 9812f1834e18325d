"""Whether groups differ, by dealing a term's units out to the groups at random.

The statistic is the squared distance between the groups' means over its noise. Dealing stops once it has been matched
`_MATCHES` times (Besag and Clifford 1991), so a term that plainly does not differ costs little.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.algebra import Doubles
from gramvec.comparison.contexts import TESTED, Sample
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import LANES, Floats, fma, load, splat, store, total
from gramvec.kernels.product import aligned
from gramvec.kernels.random import below, draw

LEAST_P = 1e-8  # smaller values mean nothing, and are reported as this
_MATCHES = 50  # a p-value is then off by about a seventh of itself
_FEWEST_DEALS, _FIRST_LOOK = 100, 250
_TIE = 1 - 1e-4  # the same deal can sum to a slightly different number
_NO_SPREAD = 1e-10

Places = NDArray[np.uint32]


class Test(NamedTuple):
    p: float
    trend_p: float
    spread: float  # of the dealt statistics, as a share of their mean
    skew: float


class Effort(NamedTuple):
    """The most deals for a term: as many as fit in `units`, within these bounds."""

    fewest: int
    most: int
    units: int  # of all deals together


BRIEF = Effort(_FEWEST_DEALS, _FEWEST_DEALS, 0)  # enough for the spread and the skew
USUAL = Effort(1_000, 200_000, 200_000)


def permutation_test(sample: Sample, size: int, trend: Doubles, key: np.uint64, effort: Effort = USUAL) -> Test:
    """`sample` is reduced, and has units of all `size` groups. `trend` weighs the groups, or is empty."""
    count = len(sample.groups)
    if crossed := bool((sample.clusters[1:] == sample.clusters[:-1]).any()):
        spans = np.bincount(np.cumsum(np.append(0, sample.clusters[1:] != sample.clusters[:-1])))
        spans = np.repeat(spans, spans)
        order = np.argsort(spans, kind="stable")
        sample, spans = sample.rows(order), spans[order]
    else:
        spans = np.ones(count, np.int64)
    # The largest group comes last, since it takes what is left and needs no dealing.
    turns = np.bincount(sample.groups, minlength=size).argsort(kind="stable")
    deck = np.empty(count, np.uint32), np.empty(size + 1, np.int64), np.arange(count, dtype=np.uint32)
    least = _stack(sample.groups, spans, turns, np.zeros(size, np.int64), deck)
    units, seats = (deck[2].copy(), deck[0].copy()) if crossed else (deck[2][:0], deck[0][:0])

    rows, masses = aligned(count + size, TESTED), np.empty((count + 1, 2))
    if not _centre(sample.means, sample.weights, rows, masses):
        return Test(1.0, 1.0, 0.0, 0.0)
    room = rows[count:], np.empty(size), np.full((2, _MATCHES + 1), -1.0), np.zeros((2, 3))
    most = max(effort.fewest, min(effort.most, effort.units // count))
    weights = trend[turns] if len(trend) else trend
    p, trend_p, spread, skew = _test((rows, masses), deck, (units, seats, spans), weights, room, key, most)
    return Test(max(p, least), max(trend_p, least), spread, skew)


@kernel
def _stack(groups: Ids, spans: Offsets, turns: Offsets, seen: Offsets, deck: tuple) -> float:
    """Put the units in the deck, group by group in the order of `turns`. Gives `_least_p`."""
    members, bounds, _ = deck
    least = _least_p(groups, spans, seen)
    seen[:] = 0
    for group in groups:
        seen[group] += 1
    bounds[0] = 0
    for turn in range(len(turns)):
        bounds[turn + 1] = bounds[turn] + seen[turns[turn]]
        seen[turns[turn]] = bounds[turn]
    for unit in range(len(groups)):
        members[seen[groups[unit]]] = unit
        seen[groups[unit]] += 1
    return least


@kernel
def _centre(means: Floats, weights: Doubles, rows: Floats, masses: Doubles) -> bool:
    """Weighted distances from the mean of all; each one's weight and square, then their sums. False if all agree."""
    masses[-1] = 0
    for unit in range(len(means)):
        masses[unit, 0] = weights[unit]
        masses[-1, 0] += weights[unit]
    for lane in range(0, TESTED, LANES):
        centre = splat(0.0)
        for unit in range(len(means)):
            centre = fma(np.float32(weights[unit] / masses[-1, 0]), load(means, unit * TESTED + lane), centre)
        for unit in range(len(means)):
            at = unit * TESTED + lane
            store(rows, at, (load(means, at) - centre) * np.float32(weights[unit]))
    for unit in range(len(means)):
        squares = splat(0.0)
        for at in range(unit * TESTED, (unit + 1) * TESTED, LANES):
            squares = fma(load(rows, at), load(rows, at), squares)
        masses[unit, 1] = total(squares)
        masses[-1, 1] += masses[unit, 1]
    return masses[-1, 1] > _NO_SPREAD * masses[-1, 0]


@inline
def _swap(values: Places, a: int, b: int) -> None:
    first, second = np.uint64(a), np.uint64(b)
    values[first], values[second] = values[second], values[first]


@inline
def _pick(picks: Places, dealt: int, key: np.uint64) -> None:
    """The swaps of a Fisher-Yates shuffle. `_group_means` makes them, while it waits for rows."""
    for place in range(dealt):
        picks[np.uint64(place)] = place + below(draw(key, place), len(picks) - place)


@inline
def _deal_clusters(members: Places, links: tuple, key: np.uint64) -> None:
    """Clusters that span as many groups trade places, and each one's units trade groups."""
    units, seats, spans = links
    first = at = 0
    while at < len(units):
        span = spans[at]
        if span != spans[first]:
            first = at
        for k in range(1, span):
            _swap(units, at + k, at + below(draw(key, at + k), k + 1))
        other = first + span * below(draw(key, at), (at - first) // span + 1)
        for k in range(span):
            _swap(units, at + k, other + k)
        at += span
    for place in range(len(members)):
        members[place] = units[seats[place]]


@inline
def _group_means(rows: Floats, masses: Doubles, deck: tuple, means: Floats, noises: Doubles) -> None:
    members, bounds, picks = deck
    last = len(noises) - 1
    weight_left, square_left = masses[-1, 0], masses[-1, 1]
    left_a = left_b = left_c = left_d = splat(0.0)  # the rows of all groups sum to zero
    for group in range(last + 1):
        a, b, c, d, weight, square = left_a, left_b, left_c, left_d, weight_left, square_left
        if group < last:
            a = b = c = d = splat(0.0)
            weight = square = 0.0
            for place in range(bounds[group], bounds[group + 1]):
                pick = picks[np.uint64(place)]
                unit = members[pick]
                members[pick] = members[np.uint64(place)]
                members[np.uint64(place)] = unit
                at = int(unit) * TESTED
                a, b = a + load(rows, at), b + load(rows, at + LANES)
                c, d = c + load(rows, at + 2 * LANES), d + load(rows, at + 3 * LANES)
                weight += masses[np.uint64(unit), 0]
                square += masses[np.uint64(unit), 1]
            left_a, left_b, left_c, left_d = left_a - a, left_b - b, left_c - c, left_d - d
            weight_left -= weight
            square_left -= square
        at, scale = group * TESTED, np.float32(1 / weight)
        store(means, at, a * scale)
        store(means, at + LANES, b * scale)
        store(means, at + 2 * LANES, c * scale)
        store(means, at + 3 * LANES, d * scale)
        noises[group] = square / (weight * weight)


@inline
def _statistics(means: Floats, noises: Doubles, trend: Doubles) -> tuple[float, float]:
    """How far the means lie from their centre, and how far they move along the trend, each over its noise."""
    size, between, along = len(noises), splat(0.0), splat(0.0)
    for lane in range(0, TESTED, LANES):
        centre, slope = splat(0.0), splat(0.0)
        for group in range(size):
            centre = fma(np.float32(1 / size), load(means, group * TESTED + lane), centre)
        for group in range(size):
            gap = load(means, group * TESTED + lane) - centre
            between = fma(gap, gap, between)
        for group in range(len(trend)):
            slope = fma(np.float32(trend[group]), load(means, group * TESTED + lane), slope)
        along = fma(slope, slope, along)
    noise = trend_noise = 1e-30
    for group in range(size):
        noise += noises[group]
    for group in range(len(trend)):
        trend_noise += trend[group] * trend[group] * noises[group]
    return total(between) / noise, total(along) / trend_noise


@inline
def _record(value: float, observed: float, largest: Doubles, state: Doubles) -> None:
    """`state` is the deals so far, the matches, and the p-value once that is settled. `largest` is in falling order."""
    if state[2]:
        return
    state[0] += 1
    state[1] += value >= observed * _TIE
    if state[1] == _MATCHES:
        state[2] = _MATCHES / state[0]
    place = _MATCHES
    if value > largest[place]:
        while place and value > largest[place - 1]:
            largest[place] = largest[place - 1]
            place -= 1
        largest[place] = value


@inline
def _p_value(observed: float, largest: Doubles, state: Doubles) -> float:
    """Past every deal, the tail is taken to be exponential, with the doubt about its rate integrated out."""
    deals, matches, settled = state[0], state[1], state[2]
    if settled or matches:
        return settled if settled else (matches + 1) / (deals + 1)
    excess = 0.0
    for place in range(_MATCHES):
        excess += largest[place] - largest[_MATCHES]
    tail = _MATCHES + 1.0
    for _ in range(_MATCHES):
        tail *= excess / (excess + observed - largest[_MATCHES])
    return max(min(tail, 1.0) / (deals + 1), LEAST_P)


@kernel
def _test(units: tuple, deck: tuple, links: tuple, trend: Doubles, room: tuple, key: np.uint64, most: int) -> tuple:
    rows, masses = units
    members, bounds, picks = deck
    means, noises, largest, states = room
    _group_means(rows, masses, deck, means, noises)
    observed = _statistics(means, noises, trend)
    if not len(trend):
        states[1, 2] = 1
    deals, sums, squares, cubes = 0, 0.0, 0.0, 0.0
    while deals < _FEWEST_DEALS or (deals < most and not (states[0, 2] and states[1, 2])):
        deals += 1
        if len(links[0]):
            _deal_clusters(members, links, draw(key, deals))
        else:
            _pick(picks, bounds[-2], draw(key, deals))
        _group_means(rows, masses, deck, means, noises)
        value, trend_value = _statistics(means, noises, trend)
        _record(value, observed[0], largest[0], states[0])
        _record(trend_value, observed[1], largest[1], states[1])
        sums, squares, cubes = sums + value, squares + value * value, cubes + value * value * value
        if deals % _FIRST_LOOK == 0:
            for k in range(2):
                if _p_value(observed[k], largest[k], states[k]) == LEAST_P:
                    states[k, 2] = LEAST_P
    mean = sums / deals + 1e-30
    variance = max(squares / deals - mean * mean, 1e-30)
    third = cubes / deals - 3 * mean * variance - mean * mean * mean
    p, trend_p = _p_value(observed[0], largest[0], states[0]), _p_value(observed[1], largest[1], states[1])
    return p, trend_p, math.sqrt(variance) / mean, third / (variance * math.sqrt(variance))


@inline
def _least_p(groups: Ids, spans: Offsets, seen: Offsets) -> float:
    """The share of all deals that only rename the groups, which no p-value can be below. It errs upward."""
    share, alone, place = 1.0, 0, 0
    for group in range(len(seen)):
        share *= group + 1
    for unit in range(len(groups)):
        if spans[unit] == 1:
            alone += 1
            seen[groups[unit]] += 1
            share *= seen[groups[unit]] / alone
        else:
            place += 1
            share /= place
            place %= spans[unit]
    return min(share, 1.0)
