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
from gramvec.kernels.tickets import APART, advance, claim, idle, read
from gramvec.training.word2vec.batches import CBOW, GROUPS, SKIPGRAM, SPAN, Plan

# Added to this, each product is rounded to a multiple of 2**-12, whatever was summed before. The one exception
# would be a tie, and a product below 1024 that has a factor with an odd last bit cannot tie.
_GRID = 3072
_PATIENCE = 3000  # vain tries before a thread takes on another's part


class Columns(NamedTuple):
    """Some columns of all rows, and their scratch. Offsets count numbers in these flat arrays."""

    width: int
    weights: Floats
    running: Floats  # CBOW: running sums of a batch's input rows, later differences of their changes
    hidden: Floats  # for each group, its BLOCK rows, interleaved lanes by lanes
    errors: Floats  # of one group, likewise
    products: Floats  # lanes for each score of one group
    gains: Floats  # for each score of a batch: how often it counts, negative for noise
    starts: NDArray[np.int64]  # of each group's scores: noise first, then targets


class Parts(NamedTuple):
    """The Columns of all parts, one after another, and what passes between them."""

    firsts: NDArray[np.int64]  # each part's first column, then the end
    weights: Floats
    running: Floats
    hidden: Floats
    errors: Floats
    products: Floats
    gains: Floats
    starts: NDArray[np.int64]
    scores: Floats  # part, score: what that part's columns add to it
    steps: Floats
    losses: Floats  # running sums, by a score's place in its batch


def new_parts(widths: list[int], rows: int, window: int, pool: int) -> Parts:
    count, widest, scores = len(widths), max(widths), GROUPS * padded(BLOCK * (pool + 2 * window + 2))
    sizes = (SPAN + 2 * window + 1) * widest, SPAN * widest, BLOCK * widest, scores // GROUPS * LANES, scores, scores
    running, hidden, errors, products, gains, shares = (
        aligned_zeros(count * size).reshape(count, -1) for size in sizes
    )
    weights, starts = aligned_zeros(rows * sum(widths)), np.zeros((count, GROUPS + 2 * APART), np.int64)
    steps, losses = aligned_zeros(scores), aligned_zeros(scores)
    return Parts(
        np.cumsum([0, *widths]), weights, running, hidden, errors, products, gains, starts, shares, steps, losses
    )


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
def _take_slopes(part: int, own: Columns, shared: Parts, rate: Lanes) -> None:
    """Complete this part's share of the scores, and turn them into steps and losses."""
    threads, stride = shared.scores.shape
    count = own.starts[GROUPS] // LANES
    first, last = count * part // threads * LANES, count * (part + 1) // threads * LANES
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


@inline
def _run_phase(plan: Plan, phase: int, part: int, own: Columns, shared: Parts) -> int:
    """Odd phases take a batch's slopes. Even ones take its steps and score the next batch, and give its targets."""
    batch, targets = phase // 2, 0
    if phase % 2:
        _take_slopes(part, own, shared, splat(plan.rate))
        for at in range(0, len(own.running) if plan.objective == CBOW else 0, LANES):
            store(own.running, at, splat(0))
        return 0
    if batch > 0:
        for at in range(0, own.starts[GROUPS], LANES):
            prefetch(shared.steps, at)
        for group in range(GROUPS):
            _step_group(plan, batch - 1, group, own, shared.steps)
        if plan.objective == CBOW:
            _step_inputs(plan, batch - 1, own)
    if batch < len(plan.rows):
        if plan.objective == CBOW:
            _sum_inputs(plan, batch, own)
        for group in range(GROUPS):
            scores, found = _score_group(plan, batch, group, own)
            first = part * shared.scores.shape[1] + own.starts[group]
            for at in range(0, scores, LANES):
                store(shared.scores, first + at, totals(own.products, at * LANES))
            own.starts[group + 1], targets = own.starts[group] + (scores + LANES - 1) // LANES * LANES, targets + found
    return targets


@kernel
def run_batches(plan: Plan, parts: Parts, counters: NDArray[np.int64], thread: int) -> int:
    """Many threads call this at once. Gives the number of targets that this thread scored for the first part.

    A part's counter is twice its finished phases, plus one while a thread is at work on it. Each thread keeps to its
    own part, but stands in for one that has lost its core.
    """
    count, rows = len(parts.scores), len(parts.weights) // parts.firsts[-1]
    targets, standing_in = 0, False
    for phase in range(2 * len(plan.rows) + 1):
        for turn in range(count):
            part, spins = (thread + turn) % count, 0
            while True:
                state = read(counters, part * APART)
                if state > 2 * phase + 1:
                    break
                due = state == 2 * phase and (turn == 0 or standing_in or spins > _PATIENCE)
                if due and claim(counters, part * APART, state):
                    first, last = parts.firsts[part], parts.firsts[part + 1]
                    scratch = parts.running[part], parts.hidden[part], parts.errors[part], parts.products[part]
                    own = Columns(
                        last - first, parts.weights[first * rows :], *scratch, parts.gains[part], parts.starts[part]
                    )
                    targets += _run_phase(plan, phase, part, own, parts) * (part == 0)
                    advance(counters, part * APART)
                    standing_in |= turn > 0
                else:
                    spins, standing_in = idle(spins), False
    return targets
