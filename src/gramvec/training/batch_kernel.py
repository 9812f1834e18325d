"""Running planned batches of CBOW, skip-gram or pairs.

Each thread owns some columns of every vector, so no weight ever passes between cores: only parts of scores do.
Those parts are summed exactly, so how the columns are shared out cannot change a bit of the result.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import (
    BLOCK,
    LANES,
    Floats,
    Lanes,
    aligned_zeros,
    fma,
    load,
    load_block,
    make_odd,
    padded,
    prefetch,
    splat,
    splat_block,
    store,
    store_block,
    totals,
    weighted_sum,
    where_positive,
    zero_block,
)
from gramvec.kernels.maths import logistic
from gramvec.kernels.tickets import meet
from gramvec.training.batches import CBOW, GROUPS, SKIPGRAM, SPAN, Plan

# Added to this, each product is rounded to a multiple of 2**-12, whatever was summed before. The one exception
# would be a tie, and a product below 1024 that has a factor with an odd last bit cannot tie.
_GRID = 3072


class Columns(NamedTuple):
    """One thread's columns of all rows, and its scratch. Offsets count numbers in these flat arrays."""

    part: int
    width: int
    weights: Floats
    running: Floats  # CBOW: running sums of a batch's input rows, later differences of their changes
    hidden: Floats  # for each group, its BLOCK rows, interleaved lanes by lanes
    errors: Floats  # of one group, likewise
    products: Floats  # lanes for each score of one group
    gains: Floats  # for each score of a batch: how often it counts, negative for noise
    starts: NDArray[np.int64]  # of each group's scores: noise first, then targets


class Exchange(NamedTuple):
    """What the threads share."""

    scores: Floats  # thread, score: the part from that thread's columns
    steps: Floats
    losses: Floats
    counters: NDArray[np.int64]


def most_scores(window: int, pool: int) -> int:
    return GROUPS * padded(BLOCK * (pool + 2 * window + 2))


def new_columns(part: int, width: int, rows: int, window: int, pool: int) -> Columns:
    scores = most_scores(window, pool)
    sizes = rows * width, (SPAN + 2 * window + 1) * width, SPAN * width, BLOCK * width, scores // GROUPS * LANES, scores
    return Columns(part, width, *map(aligned_zeros, sizes), np.zeros(GROUPS + 1, np.int64))  # type: ignore[call-arg, arg-type]


@inline
def _row(plan: Plan, batch: int, slot: int, own: Columns) -> int:
    return plan.rows[np.uint64(batch), np.uint64(slot)] * own.width


@inline
def _scale(plan: Plan, batch: int, slot: int) -> np.float32:
    return plan.scales[np.uint64(batch), np.uint64(slot)]


@inline
def _window(plan: Plan, batch: int, example: int) -> tuple[int, int]:
    return plan.windows[np.uint64(batch), np.uint64(example), 0], plan.windows[np.uint64(batch), np.uint64(example), 1]


@inline
def _targets(plan: Plan, low: int, high: int, slot: int) -> tuple[int, int, int]:
    """The range of an example's targets, and the one in it to pass over."""
    return (low + 0, high + 0, slot) if plan.objective == SKIPGRAM else (slot, slot + 1, -1)


@inline
def _sum_inputs(plan: Plan, batch: int, own: Columns) -> None:
    """With running sums, a window's mean costs the same however wide it is."""
    for k in range(0, own.width, LANES):
        store(own.running, k, splat(0))
    for slot in range(SPAN + 2 * plan.reach):
        row, here = _row(plan, batch, slot, own), slot * own.width
        for k in range(0, own.width, LANES):
            store(own.running, here + own.width + k, load(own.weights, row + k) + load(own.running, here + k))


@inline
def _score_group(plan: Plan, batch: int, group: int, own: Columns) -> tuple[int, int]:
    """Fill in a group's hidden vectors, products and gains. Gives the number of its scores and of its targets."""
    weights, width, side, hidden = own.weights, own.width, SPAN + 2 * plan.reach, group * BLOCK * own.width
    start, scores = own.starts[group], plan.pool * BLOCK
    for member in range(BLOCK):
        example, first = group + member * GROUPS, scores
        low, high = _window(plan, batch, example)
        slot, mine = plan.reach + example, hidden + member * LANES
        row = _row(plan, batch, slot, own)
        share = np.float32(1) / np.float32(high - low - 1)
        for k in range(0, width, LANES):
            vector = load(weights, row + k)
            if plan.objective == CBOW:
                vector = (load(own.running, high * width + k) - load(own.running, low * width + k) - vector) * share
            store(own.hidden, mine + k * BLOCK, make_odd(vector))
        begin, end, skipped = _targets(plan, low, high, slot)
        for other in range(begin, end if low < high else begin):
            if other != skipped:
                target, ahead = _row(plan, batch, side + other, own), _row(plan, batch, side + other + 1, own)
                product = splat(_GRID)
                for k in range(0, width, LANES):
                    prefetch(weights, ahead + k)
                    product = fma(load(own.hidden, mine + k * BLOCK), load(weights, target + k), product)
                store(own.products, scores * LANES, product - _GRID)
                own.gains[np.uint64(start + scores)] = 1
                scores += 1
        gain = np.float32((first - scores) * plan.negatives) / np.float32(plan.pool)
        for noise in range(plan.pool):
            own.gains[np.uint64(start + noise * BLOCK + member)] = gain
    store(own.gains, start + scores, splat(0))
    for slot in range(2 * side + group * plan.pool, 2 * side + (group + 1) * plan.pool):
        row, ahead = _row(plan, batch, slot, own), _row(plan, batch, min(slot + plan.pool, plan.rows.shape[1] - 1), own)
        products = fma(zero_block(), 0, _GRID)
        for k in range(0, width, LANES):
            prefetch(weights, ahead + k)
            products = fma(load_block(own.hidden, hidden + k * BLOCK), load(weights, row + k), products)
        store_block(own.products, (slot - 2 * side - group * plan.pool) * BLOCK * LANES, fma(products, 1, -_GRID))
    return scores, scores - plan.pool * BLOCK


@inline
def _take_slopes(own: Columns, shared: Exchange, rate: Lanes) -> None:
    """Sum the parts of this thread's share of the scores, and turn them into steps and losses."""
    threads, stride = shared.scores.shape
    count = own.starts[GROUPS] // LANES
    first, last = count * own.part // threads * LANES, count * (own.part + 1) // threads * LANES
    for at in range(first, last, LANES):
        score = load(shared.scores, at)
        for thread in range(1, threads):
            score += load(shared.scores, thread * stride + at)
        store(shared.steps, at, score)
    for at in range(first, last, LANES):
        gain = load(own.gains, at)
        sign = where_positive(gain, 1, -1)
        loss, slope = logistic(sign * load(shared.steps, at))
        store(shared.steps, at, gain * slope * rate)
        store(shared.losses, at, fma(sign * gain, loss, load(shared.losses, at)))


@inline
def _step_group(plan: Plan, batch: int, group: int, own: Columns, steps: Floats) -> None:
    """Step a group's noise rows and targets, and pass each example's error back to its inputs."""
    weights, width, side, hidden = own.weights, own.width, SPAN + 2 * plan.reach, group * BLOCK * own.width
    start, noise_slots = own.starts[group], 2 * side + group * plan.pool
    coming = min(batch + 1, len(plan.rows) - 1)
    for k in range(0, width, LANES):
        vectors, errors = load_block(own.hidden, hidden + k * BLOCK), zero_block()
        for noise in range(plan.pool):
            row, scale = _row(plan, batch, noise_slots + noise, own), _scale(plan, batch, noise_slots + noise)
            prefetch(weights, _row(plan, coming, min(group * plan.pool + noise, side), own) + k)
            step, before = splat_block(steps, start + noise * BLOCK), load(weights, row + k)
            errors = fma(step, before, errors)
            store(weights, row + k, fma(scale, weighted_sum(step, vectors, splat(0)), before))
        store_block(own.errors, k * BLOCK, errors)
    score = start + plan.pool * BLOCK
    for member in range(BLOCK):
        example = group + member * GROUPS
        low, high = _window(plan, batch, example)
        if low == high:
            continue
        slot, mine = plan.reach + example, member * LANES
        begin, end, skipped = _targets(plan, low, high, slot)
        for other in range(begin, end):
            if other != skipped:
                target, step = _row(plan, batch, side + other, own), steps[np.uint64(score)]
                scaled, score = step * _scale(plan, batch, side + other), score + 1
                for k in range(0, width, LANES):
                    at, before = k * BLOCK + mine, load(weights, target + k)
                    store(own.errors, at, fma(step, before, load(own.errors, at)))
                    store(weights, target + k, fma(scaled, load(own.hidden, hidden + at), before))
        row, scale = _row(plan, batch, slot, own), _scale(plan, batch, slot)
        for k in range(0, width, LANES):
            error = load(own.errors, k * BLOCK + mine)
            if plan.objective == CBOW:  # as in word2vec, each word of the window gets the whole error
                store(own.running, low * width + k, load(own.running, low * width + k) + error)
                store(own.running, high * width + k, load(own.running, high * width + k) - error)
                error = 0 - error  # the window's sum will take in the word itself
            store(weights, row + k, fma(scale, error, load(weights, row + k)))


@inline
def _step_inputs(plan: Plan, batch: int, own: Columns) -> None:
    for slot in range(SPAN + 2 * plan.reach):
        row, scale, here = _row(plan, batch, slot, own), _scale(plan, batch, slot), slot * own.width
        for k in range(0, own.width, LANES):
            change = load(own.running, here + k)
            store(own.running, here + own.width + k, load(own.running, here + own.width + k) + change)
            store(own.weights, row + k, fma(scale, change, load(own.weights, row + k)))


@kernel
def run_batches(plan: Plan, own: Columns, shared: Exchange) -> int:
    """Every thread calls this at once. Gives the number of targets."""
    threads, stride = shared.scores.shape
    targets = 0
    for batch in range(len(plan.rows)):
        if plan.objective == CBOW:
            _sum_inputs(plan, batch, own)
        for group in range(GROUPS):
            scores, found = _score_group(plan, batch, group, own)
            for at in range(0, scores, LANES):
                store(shared.scores, own.part * stride + own.starts[group] + at, totals(own.products, at * LANES))
            own.starts[group + 1], targets = own.starts[group] + (scores + LANES - 1) // LANES * LANES, targets + found
        if not meet(shared.counters, own.part, threads, 2 * batch + 1):
            break
        _take_slopes(own, shared, splat(plan.rate))
        for at in range(0, len(own.running) if plan.objective == CBOW else 0, LANES):
            store(own.running, at, splat(0))
        if not meet(shared.counters, own.part, threads, 2 * batch + 2):
            break
        for at in range(0, own.starts[GROUPS], LANES):
            prefetch(shared.steps, at)
        for group in range(GROUPS):
            _step_group(plan, batch, group, own, shared.steps)
        if plan.objective == CBOW:
            _step_inputs(plan, batch, own)
    return targets
