"""Running planned rounds of CBOW, skip-gram or pairs. Offsets count numbers in the flat array of weights."""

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
    prefetch,
    splat,
    splat_block,
    store,
    store_block,
    total,
    totals,
    weighted_sum,
    where_positive,
    zero_block,
)
from gramvec.kernels.maths import logistic
from gramvec.kernels.tickets import APART, take, wait_for
from gramvec.training.rounds import CBOW, GROUPS, PAIRS, SKIPGRAM, SPAN, Plan

_MERGE_TASKS = 8  # at most; the tasks of a round and its merges are all the tickets there are


class Desk(NamedTuple):
    """One thread's scratch. `hidden` and `errors` interleave a group's BLOCK rows, lanes by lanes."""

    running: Floats  # CBOW: running sums of the task's input rows
    changes: Floats  # CBOW: differences of the inputs' changes; skip-gram: the targets' changes
    hidden: Floats
    errors: Floats
    products: Floats  # lanes for each score
    steps: Floats  # each score's weight, negative for noise; then its step


def new_desk(width: int, window: int, slots: int) -> Desk:
    side, scores = (SPAN + 2 * window + 1) * width, (slots // GROUPS + 2 * window) * BLOCK + LANES
    return Desk(*map(aligned_zeros, (side, side, BLOCK * width, BLOCK * width, scores * LANES, scores)))


@inline
def _locate(plan: Plan, task: int, slot: int, width: int) -> tuple[int, int, Lanes]:
    """A slot's row and outlet, and how much of the row belongs in the outlet: all if they are one, else none."""
    row, outlet = plan.rows[np.uint64(task), np.uint64(slot)], plan.outlets[np.uint64(task), np.uint64(slot)]
    return row * width, outlet * width, splat(row == outlet)


@inline
def _window(plan: Plan, task: int, example: int) -> tuple[int, int]:
    return plan.windows[np.uint64(task), np.uint64(example), 0], plan.windows[np.uint64(task), np.uint64(example), 1]


@inline
def _sum_inputs(plan: Plan, task: int, weights: Floats, width: int, desk: Desk) -> None:
    """Running sums make each window's mean cost the same, however wide it is."""
    for slot in range(SPAN + 2 * plan.reach):
        row, _, _ = _locate(plan, task, slot, width)
        ahead, _, _ = _locate(plan, task, slot + 3, width)
        here, used = slot * width, splat(row >= 0)
        row = max(row, 0)
        for k in range(0, width, LANES):
            prefetch(weights, ahead + k)
            store(desk.running, here + width + k, fma(used, load(weights, row + k), load(desk.running, here + k)))


@inline
def _score_targets(plan: Plan, task: int, group: int, weights: Floats, width: int, desk: Desk) -> tuple[int, int]:
    """Make the group's hidden vectors, and score each against its targets. Gives the scores and targets so far."""
    side, scores = SPAN + 2 * plan.reach, plan.pool * BLOCK
    for member in range(BLOCK):
        example = group + member * GROUPS
        low, high = _window(plan, task, example)
        slot, mine = plan.reach + example, member * LANES
        if low == high:
            for noise in range(plan.pool):
                desk.steps[noise * BLOCK + member] = 0
            continue
        row, _, _ = _locate(plan, task, slot, width)
        if plan.objective == CBOW:
            share = splat(np.float32(1) / np.float32(high - low - 1))
            for k in range(0, width, LANES):
                window = load(desk.running, high * width + k) - load(desk.running, low * width + k)
                store(desk.hidden, k * BLOCK + mine, (window - load(weights, row + k)) * share)
            low, high = slot, slot + 1
        else:
            ahead, _, _ = _locate(plan, task, slot + 1, width)
            for k in range(0, width, LANES):
                prefetch(weights, ahead + k)
                store(desk.hidden, k * BLOCK + mine, load(weights, row + k))
        first = scores
        for other in range(low, high):
            if other != slot or plan.objective != SKIPGRAM:
                target, _, _ = _locate(plan, task, side + other, width)
                ahead, _, _ = _locate(plan, task, side + other + 1, width)
                product = splat(0)
                for k in range(0, width, LANES):
                    prefetch(weights, ahead + k)
                    product = fma(load(desk.hidden, k * BLOCK + mine), load(weights, target + k), product)
                store(desk.products, scores * LANES, product)
                desk.steps[np.uint64(scores)] = 1
                scores += 1
        weight = np.float32((first - scores) * plan.negatives) / np.float32(plan.pool)
        own = -1 if plan.objective == SKIPGRAM else plan.rows[task, side + slot]
        for noise in range(plan.pool):
            drawn = plan.rows[np.uint64(task), np.uint64(2 * side + group * plan.pool + noise)]
            desk.steps[np.uint64(noise * BLOCK + member)] = weight if drawn != own else np.float32(0)
    return scores, scores - plan.pool * BLOCK


@inline
def _score_noise(plan: Plan, task: int, first: int, weights: Floats, width: int, desk: Desk) -> None:
    for noise in range(plan.pool):
        row, _, _ = _locate(plan, task, first + noise, width)
        ahead, _, _ = _locate(plan, task, min(first + noise + plan.pool, plan.rows.shape[1] - 1), width)
        products = zero_block()
        for k in range(0, width, LANES):
            prefetch(weights, ahead + k)
            products = fma(load_block(desk.hidden, k * BLOCK), load(weights, row + k), products)
        store_block(desk.products, noise * BLOCK * LANES, products)


@inline
def _take_slopes(desk: Desk, scores: int, rate: Lanes, losses: Lanes) -> Lanes:
    """Turn each score's weight into its step, and add its loss."""
    store(desk.steps, scores, splat(0))
    for first in range(0, scores, LANES):
        weight = load(desk.steps, first)
        sign = where_positive(weight, 1, -1)
        loss, slope = logistic(sign * totals(desk.products, first * LANES))
        losses = fma(sign * weight, loss, losses)
        store(desk.steps, first, weight * slope * rate)
    return losses


@inline
def _learn_noise(plan: Plan, task: int, first: int, weights: Floats, width: int, desk: Desk) -> None:
    for k in range(0, width, LANES):
        hidden, errors = load_block(desk.hidden, k * BLOCK), zero_block()
        for noise in range(plan.pool):
            row, outlet, own = _locate(plan, task, first + noise, width)
            steps, before = splat_block(desk.steps, noise * BLOCK), load(weights, row + k)
            errors = fma(steps, before, errors)
            store(weights, outlet + k, weighted_sum(steps, hidden, own * before))
        store_block(desk.errors, k * BLOCK, errors)


@inline
def _learn_targets(plan: Plan, task: int, group: int, weights: Floats, width: int, desk: Desk) -> None:
    """Step the targets, and pass each example's error back to its inputs."""
    side, score = SPAN + 2 * plan.reach, plan.pool * BLOCK
    for member in range(BLOCK):
        example = group + member * GROUPS
        low, high = _window(plan, task, example)
        slot, mine = plan.reach + example, member * LANES
        if low == high:
            continue
        for other in range(low, high) if plan.objective == SKIPGRAM else range(slot, slot + 1):
            if other == slot and plan.objective == SKIPGRAM:
                continue
            target, outlet, own = _locate(plan, task, side + other, width)
            step = splat(desk.steps[np.uint64(score)])
            score += 1
            for k in range(0, width, LANES):
                at, before = k * BLOCK + mine, load(weights, target + k)
                store(desk.errors, at, fma(step, before, load(desk.errors, at)))
                if plan.objective == SKIPGRAM:
                    change = load(desk.changes, other * width + k)
                    store(desk.changes, other * width + k, fma(step, load(desk.hidden, at), change))
                else:
                    store(weights, outlet + k, fma(step, load(desk.hidden, at), own * before))
        if plan.objective == CBOW:  # every word of the window gets the whole error, as in word2vec
            for k in range(0, width, LANES):
                error = load(desk.errors, k * BLOCK + mine)
                store(desk.changes, low * width + k, load(desk.changes, low * width + k) + error)
                store(desk.changes, high * width + k, load(desk.changes, high * width + k) - error)
                store(desk.changes, slot * width + k, load(desk.changes, slot * width + k) - error)
                store(desk.changes, (slot + 1) * width + k, load(desk.changes, (slot + 1) * width + k) + error)
        else:
            row, outlet, own = _locate(plan, task, slot, width)
            for k in range(0, width, LANES):
                store(weights, outlet + k, fma(own, load(weights, row + k), load(desk.errors, k * BLOCK + mine)))


@inline
def _hand_in_changes(plan: Plan, task: int, weights: Floats, width: int, desk: Desk) -> None:
    """Apply the changes that were gathered over the task, and clear them."""
    side, carried = SPAN + 2 * plan.reach, splat(plan.objective == CBOW)
    for k in range(0, width, LANES):
        store(desk.hidden, k, splat(0))
        store(desk.changes, side * width + k, splat(0))
    for slot in range(side):
        row, outlet, own = _locate(plan, task, slot if plan.objective == CBOW else side + slot, width)
        for k in range(0, width, LANES):
            change = fma(carried, load(desk.hidden, k), load(desk.changes, slot * width + k))
            store(desk.hidden, k, change)
            store(desk.changes, slot * width + k, splat(0))
            if row >= 0:
                store(weights, outlet + k, fma(own, load(weights, row + k), change))


@inline
def _run_task(plan: Plan, task: int, weights: Floats, width: int, rate: float, desk: Desk) -> tuple[float, int]:
    losses, targets = splat(0), 0
    if plan.objective == CBOW:
        _sum_inputs(plan, task, weights, width, desk)
    for group in range(GROUPS):
        noise = 2 * (SPAN + 2 * plan.reach) + group * plan.pool
        scores, found = _score_targets(plan, task, group, weights, width, desk)
        _score_noise(plan, task, noise, weights, width, desk)
        losses, targets = _take_slopes(desk, scores, splat(rate), losses), targets + found
        _learn_noise(plan, task, noise, weights, width, desk)
        _learn_targets(plan, task, group, weights, width, desk)
    if plan.objective != PAIRS:
        _hand_in_changes(plan, task, weights, width, desk)
    return total(losses), targets


@inline
def _merge(plan: Plan, first: int, last: int, weights: Floats, width: int) -> None:
    for merge in range(first, last):
        row, spare, count = plan.merges[merge, 0] * width, plan.merges[merge, 1] * width, plan.merges[merge, 2]
        ahead, scale = plan.merges[min(merge + 2, last - 1), 0] * width, splat(plan.scales[merge])
        for source in range(spare, spare + count * width, width):
            for k in range(0, width, LANES):
                prefetch(weights, ahead + k)
                prefetch(weights, source + 4 * width + k)
                store(weights, row + k, fma(scale, load(weights, source + k), load(weights, row + k)))


@kernel
def run_rounds(
    plan: Plan, weights: Floats, width: int, rate: float, counters: NDArray[np.int64], desk: Desk, sums: NDArray
) -> None:
    """Many threads call this at once. A row of `sums` gets a task's loss and its number of targets."""
    merge_tasks = min(_MERGE_TASKS, plan.round_tasks)
    tickets = plan.round_tasks + merge_tasks
    while (ticket := take(counters, 0)) < tickets * (len(plan.round_merges) - 1):
        turn, part = divmod(ticket, tickets)
        if part < plan.round_tasks:
            wait_for(counters, APART, turn * tickets)
            task = turn * plan.round_tasks + part
            if plan.rows[task, plan.reach] >= 0:
                sums[task, 0], sums[task, 1] = _run_task(plan, task, weights, width, rate, desk)
        else:
            wait_for(counters, APART, turn * tickets + plan.round_tasks)
            first, part = plan.round_merges[turn], part - plan.round_tasks
            count = plan.round_merges[turn + 1] - first
            # Merges are listed roughly heaviest first.
            low, high = (count * part**2) // merge_tasks**2, (count * (part + 1) ** 2) // merge_tasks**2
            _merge(plan, first + low, first + high, weights, width)
        take(counters, APART)
