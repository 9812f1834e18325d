"""From a group's hidden vectors to its scores, and from those to losses and slopes."""

import numpy as np

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import LANES, Lanes, fma, load, minimum, splat, store, where_positive
from gramvec.kernels.loops import short_range
from gramvec.kernels.maths import logistic
from gramvec.kernels.quads import QUAD, add_one_to_one, add_to_each, gather_quad, load_quad, store_totals, sums_of
from gramvec.kernels.strips import STRIP, load_as_floats, load_strip, store_as_shorts
from gramvec.training.word2vec.batches import MEMBERS, SKIPGRAM
from gramvec.training.word2vec.group_rows import QUADS, Group, noise_rows
from gramvec.training.word2vec.slots import LARGEST_FACTOR, UNIT, WHOLE, Batch, fetch_ahead


@inline
def _score_rows(batch: Batch, group: Group, hidden: int, quad: int, first: int, last: int, fetched: int) -> int:
    for row in range(first, last, 2):
        fetched = fetch_ahead(batch, fetched)
        one, other = group.offsets[np.uint64(row)], group.offsets[np.uint64(row + 1)]
        ones, others = sums_of(0), sums_of(0)
        for k in short_range(batch.columns, STRIP):
            vectors = load_quad(batch.hidden, hidden + k * QUAD)
            ones = add_to_each(ones, vectors, load_strip(batch.weights, one + k))
            others = add_to_each(others, vectors, load_strip(batch.weights, other + k))
        store_totals(group.scores, row * MEMBERS + quad * QUAD, ones)
        store_totals(group.scores, (row + 1) * MEMBERS + quad * QUAD, others)
    return fetched


@inline
def score(batch: Batch, group: Group, number: int, fetched: int) -> int:
    noise = noise_rows(batch)
    for quad in range(QUADS):
        hidden = (number * MEMBERS + quad * QUAD) * batch.width
        fetched = _score_rows(batch, group, hidden, quad, 0, noise, fetched)
        if batch.objective == SKIPGRAM:
            fetched = _score_rows(batch, group, hidden, quad, group.reaches[quad, 0], group.reaches[quad, 1], fetched)
        else:
            sums = sums_of(0)
            for k in short_range(batch.columns, STRIP):
                targets = gather_quad(batch.weights, group.offsets, noise + quad * QUAD, k)
                sums = add_one_to_one(sums, load_quad(batch.hidden, hidden + k * QUAD), targets)
            store_totals(group.scores, noise * MEMBERS + quad * QUAD, sums)
    return fetched


@inline
def _slopes_at(batch: Batch, group: Group, at: int) -> tuple[Lanes, Lanes]:
    """The losses of LANES scores, and their slopes, ready to be cut to shorts."""
    gain = load(group.gains, at)
    sign = where_positive(gain, 1, -1)
    loss, slope = logistic(sign * UNIT**2 * load_as_floats(group.scores, at))
    return sign * gain * loss, fma(gain * batch.scales.slope, slope, sign * 0.5)


@inline
def take_slopes(batch: Batch, group: Group, common: int) -> Lanes:
    """Turn the common rows' scores into slopes, and give their losses."""
    losses = splat(0)
    for row in range(0, common, 2):
        for member in range(0, MEMBERS, LANES):
            at = row * MEMBERS + member
            loss, ones = _slopes_at(batch, group, at)
            other_loss, others = _slopes_at(batch, group, at + MEMBERS)
            losses += loss + other_loss
            store_as_shorts(group.slopes_by_row, at, (ones,))
            store_as_shorts(group.slopes_by_row, at + MEMBERS, (others,))
            store_as_shorts(group.slopes_by_pair, row * MEMBERS + 2 * member, (ones, others))
    return losses


@inline
def take_own_slopes(batch: Batch, group: Group) -> Lanes:
    losses = splat(0)
    for member in range(0, MEMBERS, LANES):
        at = noise_rows(batch) * MEMBERS + member
        loss, slopes = logistic(UNIT**2 * load_as_floats(group.scores, at))
        losses = fma(load(group.gains, at), loss, losses)
        slopes = slopes * load(group.gains, at)
        store(group.own_slopes, member, slopes)
        factors = minimum(slopes * (WHOLE / 2 / batch.scales.headroom), LARGEST_FACTOR)
        store_as_shorts(group.own_factors, 2 * member, (factors, factors))
    return losses
