"""Running rounds on any number of threads.

A round has two phases, each of many small tasks that any thread may take. In the first, the tasks are its batches,
and finding the stiff directions. In the second, each merges the pending steps of some shared rows into the weights.
Tasks are numbered through all rounds of a plan, and a phase starts when all tasks before it are done.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import (
    LANES,
    Floats,
    add_integers,
    aligned_zeros,
    fma,
    from_integers,
    load,
    prefetch,
    splat,
    store,
    total,
)
from gramvec.kernels.strips import BLOCK
from gramvec.kernels.tickets import APART, advance, claim, idle, read
from gramvec.training.word2vec.batches import CBOW, SPAN, Batches
from gramvec.training.word2vec.input_kernel import (
    WindowScratch,
    average_windows,
    copy_inputs,
    new_window_scratch,
    step_inputs,
    step_windows,
)
from gramvec.training.word2vec.output_kernel import OutputScratch, new_output_scratch, train_outputs
from gramvec.training.word2vec.rounds import Rounds
from gramvec.training.word2vec.slots import AHEAD, UNIT, Batch

_ROWS_A_MERGE = 64
_MEAN_ROWS = 1024  # the first rows that a round uses twice are common ones, and stand for all
_CLAIMED, _DONE = 0, APART


class Weights(NamedTuple):
    width: int
    numbers: Floats  # the input rows, the output rows, then one of zeros
    pending: NDArray[np.int32]  # thread: a row for each place
    touched: NDArray[np.bool_]  # thread, place
    stiff: Floats  # two rows of length 1 or 0: the stiff direction of the inputs, then that of the outputs


class Scratch(NamedTuple):
    """One thread's."""

    thread: int
    hidden: Floats
    merged: Floats  # one row
    windows: WindowScratch
    outputs: OutputScratch


class Plan(NamedTuple):
    batches: Batches
    rounds: Rounds
    phase_ends: NDArray[np.int64]  # the number of tasks before the first phase, and then up to the end of each
    counters: NDArray[np.int64]  # of tasks
    losses: Floats  # by batch
    targets: NDArray[np.int64]  # by batch


def new_weights(tokens: int, width: int, threads: int, places: int) -> Weights:
    """For rounds of up to `places` shared rows."""
    return Weights(
        width=width,
        numbers=aligned_zeros((2 * tokens + 1) * width),
        pending=aligned_zeros(threads * places * width).view(np.int32).reshape(threads, -1),
        touched=np.zeros((threads, places), np.bool_),
        stiff=aligned_zeros(2 * width),
    )


def new_scratch(thread: int, width: int, window: int, pool: int) -> Scratch:
    hidden, merged = aligned_zeros((SPAN + BLOCK) * width), aligned_zeros(width)
    return Scratch(thread, hidden, merged, new_window_scratch(width, window), new_output_scratch(width, window, pool))


def new_plan(batches: Batches, rounds: Rounds) -> Plan:
    merges = -(-np.diff(rounds.first_shared) // _ROWS_A_MERGE)
    tasks = np.column_stack([np.diff(rounds.first_batches) + 1, merges])
    count = len(batches.rows)
    return Plan(
        batches,
        rounds,
        phase_ends=np.cumsum(np.append(0, tasks)),
        counters=np.zeros(2 * APART, np.int64),
        losses=np.zeros(count, np.float32),
        targets=np.zeros(count, np.int64),
    )


@inline
def _train_batch(plan: Plan, number: int, weights: Weights, scratch: Scratch) -> None:
    batches, threads = plan.batches, len(weights.pending)
    batch = Batch(
        batches.objective,
        batches.reach,
        batches.pool,
        batches.negatives,
        batches.rows[number],
        batches.windows[number],
        plan.rounds.places[number],
        plan.rounds.rates[number],
        batches.rows[min(number + threads, len(batches.rows) - 1)],
        weights.width,
        weights.numbers,
        weights.pending[scratch.thread],
        weights.touched[scratch.thread],
        scratch.hidden,
    )
    if batch.objective == CBOW:
        average_windows(batch, scratch.windows)
    else:
        copy_inputs(batch)
    plan.losses[number], plan.targets[number] = train_outputs(batch, scratch.outputs)
    if batch.objective == CBOW:
        step_windows(batch, scratch.windows)
    else:
        step_inputs(batch)


@inline
def _is_output(weights: Weights, row: int) -> bool:
    return (2 * row + 1) * weights.width >= len(weights.numbers)


@inline
def _find_stiff_directions(shared: Ids, cuts: Floats, against_outputs: bool, weights: Weights) -> None:
    """For each side, the mean of the rows that it is scored against. Only shared rows hold still to be read."""
    width, stiff = weights.width, weights.stiff
    for k in range(0, 2 * width, LANES):
        store(stiff, k, splat(0))
    for place in range(min(len(shared), _MEAN_ROWS)):
        row = shared[place] * width
        mean = width if against_outputs and not _is_output(weights, shared[place]) else 0
        for k in range(0, width, LANES):
            store(stiff, mean + k, fma(cuts[place], load(weights.numbers, row + k), load(stiff, mean + k)))
    for mean in range(0, 2 * width, width):
        squares = splat(0)
        for k in range(mean, mean + width, LANES):
            squares = fma(load(stiff, k), load(stiff, k), squares)
        length = max(np.sqrt(total(squares)), np.float32(1e-15))
        for k in range(mean, mean + width, LANES):
            store(stiff, k, load(stiff, k) / length)


@inline
def _collect(weights: Weights, place: int, merged: Floats) -> None:
    """Move all threads' pending steps on one row into `merged`, still as whole numbers."""
    width = weights.width
    for k in range(0, width, LANES):
        store(merged, k, splat(0))
    ahead = min(place + AHEAD, weights.touched.shape[1] - 1)
    for thread in range(len(weights.pending)):
        pending, touched = weights.pending[thread], weights.touched[thread]
        if touched[ahead]:
            for k in range(0, width, LANES):
                prefetch(pending, ahead * width + k)
        if touched[place]:
            touched[place] = False
            for k in range(0, width, LANES):
                store(merged, k, add_integers(load(merged, k), load(pending, place * width + k)))
                store(pending, place * width + k, splat(0))


@inline
def _merge(shared: Ids, cuts: Floats, first: int, weights: Weights, merged: Floats) -> None:
    width, numbers = weights.width, weights.numbers
    for place in range(first, min(first + _ROWS_A_MERGE, len(shared))):
        _collect(weights, place, merged)
        row, ahead = shared[place] * width, shared[min(place + AHEAD, len(shared) - 1)] * width
        stiff = width if _is_output(weights, shared[place]) else 0
        along = splat(0)
        for k in range(0, width, LANES):
            prefetch(numbers, ahead + k)
            along = fma(from_integers(load(merged, k)), load(weights.stiff, stiff + k), along)
        cut = -total(along) * cuts[place]
        for k in range(0, width, LANES):
            step = fma(cut, load(weights.stiff, stiff + k), from_integers(load(merged, k)))
            store(numbers, row + k, fma(step, 1 / UNIT, load(numbers, row + k)))


@inline
def run_task(plan: Plan, phase: int, task: int, weights: Weights, scratch: Scratch) -> None:
    rounds, number = plan.rounds, phase // 2
    first, last = rounds.first_shared[number], rounds.first_shared[number + 1]
    shared, cuts = rounds.shared[first:last], rounds.stiff_cuts[first:last]
    index = task - plan.phase_ends[phase]
    if phase % 2:
        _merge(shared, cuts, index * _ROWS_A_MERGE, weights, scratch.merged)
    elif task == plan.phase_ends[phase + 1] - 1:
        _find_stiff_directions(shared, cuts, plan.batches.against_outputs, weights)
    else:
        _train_batch(plan, rounds.first_batches[number] + index, weights, scratch)


@kernel
def run_tasks(plan: Plan, end: int, weights: Weights, scratch: Scratch) -> None:
    """Many threads call this at once, and each returns when the plan's first `end` tasks are done."""
    phase = spins = 0
    while True:
        done = read(plan.counters, _DONE)
        if done >= end:
            return
        while plan.phase_ends[phase + 1] <= done:
            phase += 1
        task = read(plan.counters, _CLAIMED)
        if task < min(end, plan.phase_ends[phase + 1]) and claim(plan.counters, _CLAIMED, task):
            run_task(plan, phase, task, weights, scratch)
            advance(plan.counters, _DONE)
            spins = 0
        else:
            spins = idle(spins)
