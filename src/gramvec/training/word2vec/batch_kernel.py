"""Running planned batches of CBOW, skip-gram or pairs.

Each thread owns some columns of every vector, so no weight ever passes between cores: only parts of scores do.
Those parts are summed exactly, so how the columns are shared out cannot change a bit of the result.

Memory layout. Arrays are flat, and offsets count numbers.

- A part is `width` columns, a whole number of LANES. Its weights lie together, row after row: the input vectors of
  all tokens, then their output vectors. The parts follow each other in `Parts.weights`.
- A batch has GROUPS groups, each of BLOCK examples (its members). A group's hidden vectors are interleaved: the first
  LANES columns of every member, then the next LANES. So one `load_block` gives the same columns of all members, and a
  noise row is read once for the whole group. The group's errors lie the same way.
- A group's scores are `pool` x BLOCK for the noise rows, and then one for each target, padded to whole LANES.
  `gains`, `scores`, `steps` and `losses` all follow that order, group after group, from `starts[group]`.

All parts finish a phase before any starts the next. A batch is scored in one phase, has its scores turned into steps
in the next, and takes those steps in a third, which also scores the batch after it.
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
    """One part: some columns of all rows, and its scratch."""

    width: int
    weights: Floats
    by_slot: Floats  # CBOW, a row for each input slot: running sums to score, then differences of changes to step
    hidden: Floats  # of all groups
    errors: Floats  # of the group that is being stepped
    products: Floats  # of the group that is being scored: for each score, LANES partial sums
    gains: Floats  # how often each score counts; negative for noise
    starts: NDArray[np.int64]  # of each group's scores, then the end


class Parts(NamedTuple):
    """The Columns of all parts, one after another, and what passes between them."""

    firsts: NDArray[np.int64]  # each part's first column, then the end
    weights: Floats
    by_slot: Floats
    hidden: Floats
    errors: Floats
    products: Floats
    gains: Floats
    starts: NDArray[np.int64]
    scores: Floats  # part, score: what that part's columns add to it
    steps: Floats  # for each score; it holds the whole score for a moment before
    losses: Floats  # running sums, by a score's place in its batch


def new_parts(widths: list[int], rows: int, window: int, pool: int) -> Parts:
    widest = max(widths)
    group_scores = padded(BLOCK * (pool + 2 * window + 2))
    batch_scores = GROUPS * group_scores

    def for_each_part(size: int) -> Floats:
        return aligned_zeros(len(widths) * size).reshape(len(widths), size)

    return Parts(
        firsts=np.cumsum([0, *widths]),
        weights=aligned_zeros(rows * sum(widths)),
        by_slot=for_each_part((SPAN + 2 * window + 1) * widest),
        hidden=for_each_part(SPAN * widest),
        errors=for_each_part(BLOCK * widest),
        products=for_each_part(group_scores * LANES),
        gains=for_each_part(batch_scores),
        starts=np.zeros((len(widths), GROUPS + 2 * APART), np.int64),
        scores=for_each_part(batch_scores),
        steps=aligned_zeros(batch_scores),
        losses=aligned_zeros(batch_scores),
    )


@inline
def _columns_of(parts: Parts, part: int) -> Columns:
    rows = len(parts.weights) // parts.firsts[-1]
    return Columns(
        parts.firsts[part + 1] - parts.firsts[part],
        parts.weights[parts.firsts[part] * rows :],
        parts.by_slot[part],
        parts.hidden[part],
        parts.errors[part],
        parts.products[part],
        parts.gains[part],
        parts.starts[part],
    )


@inline
def _row(plan: Plan, batch: int, slot: int, own: Columns) -> int:
    """The offset of a slot's row in the part's weights."""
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
    if plan.objective == SKIPGRAM:
        return low + 0, high + 0, slot  # adding widens them to the type of `slot`
    return slot, slot + 1, -1


@inline
def _sum_inputs(plan: Plan, batch: int, own: Columns) -> None:
    """With running sums, a window's mean costs the same however wide it is."""
    sums = own.by_slot
    for k in range(0, own.width, LANES):
        store(sums, k, splat(0))
    for slot in range(SPAN + 2 * plan.reach):
        row = _row(plan, batch, slot, own)
        here = slot * own.width
        for k in range(0, own.width, LANES):
            store(sums, here + own.width + k, load(own.weights, row + k) + load(sums, here + k))


@inline
def _score_group(plan: Plan, batch: int, group: int, own: Columns) -> int:
    """Fill in a group's hidden vectors, products and gains. Gives the number of its scores."""
    weights, width = own.weights, own.width
    sums = own.by_slot
    side = SPAN + 2 * plan.reach
    group_hidden = group * BLOCK * width
    start = own.starts[group]
    scores = plan.pool * BLOCK  # the noise rows' scores come first, but are taken last
    for member in range(BLOCK):
        example = group + member * GROUPS
        slot = plan.reach + example
        low, high = _window(plan, batch, example)
        hidden = group_hidden + member * LANES
        row = _row(plan, batch, slot, own)
        share = np.float32(1) / np.float32(high - low - 1)
        for k in range(0, width, LANES):
            vector = load(weights, row + k)
            if plan.objective == CBOW:
                vector = (load(sums, high * width + k) - load(sums, low * width + k) - vector) * share
            store(own.hidden, hidden + k * BLOCK, make_odd(vector))

        scores_before = scores
        begin, end, skipped = _targets(plan, low, high, slot)
        for other in range(begin, end if low < high else begin):
            if other != skipped:
                target = _row(plan, batch, side + other, own)
                ahead = _row(plan, batch, side + other + 1, own)
                product = splat(_GRID)
                for k in range(0, width, LANES):
                    prefetch(weights, ahead + k)
                    product = fma(load(own.hidden, hidden + k * BLOCK), load(weights, target + k), product)
                store(own.products, scores * LANES, product - _GRID)
                own.gains[np.uint64(start + scores)] = 1
                scores += 1
        noise_gain = np.float32((scores_before - scores) * plan.negatives) / np.float32(plan.pool)
        for noise in range(plan.pool):
            own.gains[np.uint64(start + noise * BLOCK + member)] = noise_gain
    store(own.gains, start + scores, splat(0))  # the padding counts for nothing

    noise_slots = 2 * side + group * plan.pool
    for slot in range(noise_slots, noise_slots + plan.pool):
        row = _row(plan, batch, slot, own)
        ahead = _row(plan, batch, min(slot + plan.pool, plan.rows.shape[1] - 1), own)
        products = fma(zero_block(), 0, _GRID)
        for k in range(0, width, LANES):
            prefetch(weights, ahead + k)
            products = fma(load_block(own.hidden, group_hidden + k * BLOCK), load(weights, row + k), products)
        store_block(own.products, (slot - noise_slots) * BLOCK * LANES, fma(products, 1, -_GRID))
    return scores


@inline
def _score_batch(plan: Plan, batch: int, part: int, own: Columns, shared: Parts) -> int:
    """Write what this part's columns add to each score. Gives the number of targets."""
    if plan.objective == CBOW:
        _sum_inputs(plan, batch, own)
    targets = 0
    for group in range(GROUPS):
        scores = _score_group(plan, batch, group, own)
        first = part * shared.scores.shape[1] + own.starts[group]
        for at in range(0, scores, LANES):
            store(shared.scores, first + at, totals(own.products, at * LANES))
        own.starts[group + 1] = own.starts[group] + (scores + LANES - 1) // LANES * LANES
        targets += scores - plan.pool * BLOCK
    return targets


@inline
def _take_slopes(part: int, own: Columns, shared: Parts, rate: Lanes) -> None:
    """Complete this part's share of the scores, and turn them into steps and losses."""
    parts, stride = shared.scores.shape
    count = own.starts[GROUPS] // LANES
    first = count * part // parts * LANES
    last = count * (part + 1) // parts * LANES
    for at in range(first, last, LANES):
        score = load(shared.scores, at)
        for other in range(1, parts):
            score += load(shared.scores, other * stride + at)
        store(shared.steps, at, score)
    for at in range(first, last, LANES):
        gain = load(own.gains, at)
        sign = where_positive(gain, 1, -1)
        loss, slope = logistic(sign * load(shared.steps, at))
        store(shared.steps, at, gain * slope * rate)
        store(shared.losses, at, fma(sign * gain, loss, load(shared.losses, at)))


@inline
def _step_noise(plan: Plan, batch: int, group: int, own: Columns, steps: Floats) -> None:
    """Step a group's noise rows, and start its members' errors with what those rows add."""
    weights = own.weights
    side = SPAN + 2 * plan.reach
    group_hidden = group * BLOCK * own.width
    start = own.starts[group]
    noise_slots = 2 * side + group * plan.pool
    next_batch = min(batch + 1, len(plan.rows) - 1)
    for k in range(0, own.width, LANES):
        vectors = load_block(own.hidden, group_hidden + k * BLOCK)
        errors = zero_block()
        for noise in range(plan.pool):
            row = _row(plan, batch, noise_slots + noise, own)
            scale = _scale(plan, batch, noise_slots + noise)
            prefetch(weights, _row(plan, next_batch, min(group * plan.pool + noise, side), own) + k)
            step = splat_block(steps, start + noise * BLOCK)
            before = load(weights, row + k)
            errors = fma(step, before, errors)
            store(weights, row + k, fma(scale, weighted_sum(step, vectors, splat(0)), before))
        store_block(own.errors, k * BLOCK, errors)


@inline
def _step_members(plan: Plan, batch: int, group: int, own: Columns, steps: Floats) -> None:
    """Step each member's targets, which completes its error, and pass that error back to its inputs."""
    weights, width = own.weights, own.width
    differences = own.by_slot
    side = SPAN + 2 * plan.reach
    group_hidden = group * BLOCK * width
    score = own.starts[group] + plan.pool * BLOCK
    for member in range(BLOCK):
        example = group + member * GROUPS
        low, high = _window(plan, batch, example)
        if low == high:
            continue
        slot = plan.reach + example
        begin, end, skipped = _targets(plan, low, high, slot)
        for other in range(begin, end):
            if other != skipped:
                target = _row(plan, batch, side + other, own)
                step = steps[np.uint64(score)]
                scaled_step = step * _scale(plan, batch, side + other)
                score += 1
                for k in range(0, width, LANES):
                    at = k * BLOCK + member * LANES
                    before = load(weights, target + k)
                    store(own.errors, at, fma(step, before, load(own.errors, at)))
                    store(weights, target + k, fma(scaled_step, load(own.hidden, group_hidden + at), before))

        row = _row(plan, batch, slot, own)
        scale = _scale(plan, batch, slot)
        for k in range(0, width, LANES):
            error = load(own.errors, k * BLOCK + member * LANES)
            if plan.objective == CBOW:  # as in word2vec, each word of the window gets the whole error
                store(differences, low * width + k, load(differences, low * width + k) + error)
                store(differences, high * width + k, load(differences, high * width + k) - error)
                error = 0 - error  # the window's sum will take in the word itself
            store(weights, row + k, fma(scale, error, load(weights, row + k)))


@inline
def _step_inputs(plan: Plan, batch: int, own: Columns) -> None:
    """CBOW: an input's change is the sum of the differences up to its slot."""
    differences = own.by_slot
    for slot in range(SPAN + 2 * plan.reach):
        row = _row(plan, batch, slot, own)
        scale = _scale(plan, batch, slot)
        here = slot * own.width
        for k in range(0, own.width, LANES):
            change = load(differences, here + k)
            store(differences, here + own.width + k, load(differences, here + own.width + k) + change)
            store(own.weights, row + k, fma(scale, change, load(own.weights, row + k)))


@inline
def _step_batch(plan: Plan, batch: int, own: Columns, steps: Floats) -> None:
    for at in range(0, own.starts[GROUPS], LANES):
        prefetch(steps, at)
    for group in range(GROUPS):
        _step_noise(plan, batch, group, own, steps)
        _step_members(plan, batch, group, own, steps)
    if plan.objective == CBOW:
        _step_inputs(plan, batch, own)


@inline
def _run_phase(plan: Plan, phase: int, part: int, own: Columns, shared: Parts) -> int:
    """Odd phases take a batch's slopes. Even ones take its steps and score the next batch, and give its targets."""
    batch = phase // 2
    if phase % 2:
        _take_slopes(part, own, shared, splat(plan.rate))
        if plan.objective == CBOW:  # the sums have served, and the differences start at zero
            for at in range(0, len(own.by_slot), LANES):
                store(own.by_slot, at, splat(0))
        return 0
    if batch > 0:
        _step_batch(plan, batch - 1, own, shared.steps)
    return _score_batch(plan, batch, part, own, shared) if batch < len(plan.rows) else 0


@kernel
def run_batches(plan: Plan, parts: Parts, counters: NDArray[np.int64], thread: int) -> int:
    """Many threads call this at once. Gives the number of targets that this thread scored for the first part.

    A part's counter is twice its finished phases, plus one while a thread is at work on it. Each thread keeps to its
    own part, but stands in for one that has lost its core.
    """
    count = len(parts.scores)
    targets = 0
    standing_in = False
    for phase in range(2 * len(plan.rows) + 1):
        for turn in range(count):
            part = (thread + turn) % count
            spins = 0
            while True:
                state = read(counters, part * APART)
                if state > 2 * phase + 1:
                    break
                due = state == 2 * phase and (turn == 0 or standing_in or spins > _PATIENCE)
                if due and claim(counters, part * APART, state):
                    targets += _run_phase(plan, phase, part, _columns_of(parts, part), parts) * (part == 0)
                    advance(counters, part * APART)
                    standing_in |= turn > 0
                else:
                    spins = idle(spins)
                    standing_in = False
    return targets
