"""Running rounds on any number of threads.

A round has two phases, each of many small tasks that any thread may take. In the first, the tasks are finding the
stiff directions, and the batches. In the second, each merges the pending steps of some shared rows into the weights.
Tasks are numbered through all rounds of a plan, and a phase starts when all tasks before it are done.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import Floats
from gramvec.kernels.quads import QUAD
from gramvec.kernels.random import draw, fraction
from gramvec.kernels.strips import LINE, Shorts, aligned_shorts
from gramvec.kernels.tickets import APART, advance, claim, idle, read
from gramvec.training.word2vec.batches import CBOW, SKIPGRAM, SPAN, Batches, slot_count
from gramvec.training.word2vec.group_rows import Group, new_group
from gramvec.training.word2vec.input_kernel import (
    WindowScratch,
    average_windows,
    copy_inputs,
    new_window_scratch,
    step_inputs,
    step_windows,
)
from gramvec.training.word2vec.merging import (
    ROWS_A_MERGE,
    MergeScratch,
    Weights,
    aim_steps,
    find_stiff_directions,
    first_pending,
    merge,
    new_merge_scratch,
)
from gramvec.training.word2vec.output_kernel import train_outputs
from gramvec.training.word2vec.rounds import Rounds
from gramvec.training.word2vec.slots import DITHERS, WHOLE, Batch, Scales, factor_of

_CLAIMED, _DONE = 0, APART
_NONE = -1
_SHORTS_A_DRAW = 4
_EVEN_SHORTS = np.uint64(0xFFFE_FFFE_FFFE_FFFE)
_HEADROOM = 4  # a sum of slopes times vectors may be this many times the largest weight


class Scratch(NamedTuple):
    """One thread's."""

    thread: int
    hidden: Shorts
    destinations: NDArray[np.int64]
    factors: NDArray[np.uint32]
    dither: Shorts
    dither_bits: NDArray[np.uint64]  # the same memory
    merging: MergeScratch
    windows: WindowScratch
    group: Group


class Plan(NamedTuple):
    batches: Batches
    rounds: Rounds
    scales: Scales
    key: np.uint64  # for rounding
    phase_ends: NDArray[np.int64]  # the number of tasks before the first phase, and then up to the end of each
    counters: NDArray[np.int64]  # of tasks
    losses: Floats  # by batch
    targets: NDArray[np.int64]  # by batch


def new_scratch(thread: int, threads: int, width: int, window: int, pool: int) -> Scratch:
    slots, dither = slot_count(window, pool), aligned_shorts(width + DITHERS * LINE)
    return Scratch(
        thread=thread,
        hidden=aligned_shorts((SPAN + QUAD) * width),
        destinations=np.zeros(slots, np.int64),
        factors=np.zeros(slots, np.uint32),
        dither=dither,
        dither_bits=dither.view(np.uint64),
        merging=new_merge_scratch(threads),
        windows=new_window_scratch(width, window),
        group=new_group(window, pool),
    )


def _scales_for(batches: Batches, rate: float) -> Scales:
    """The finest at which every slope fits a short, and every factor stays below a half."""
    targets = 2 * batches.reach if batches.objective == SKIPGRAM else 1
    steepest = max(1, targets * batches.negatives / batches.pool)
    headroom = _HEADROOM / max(1, 2 * rate * _HEADROOM)
    shift = min(max(math.frexp(headroom / steepest)[1] + 13, 2), 16)
    return Scales(np.float32(2**shift / headroom), shift, np.float32(headroom))


def new_plan(batches: Batches, rounds: Rounds, rate: float, key: np.uint64) -> Plan:
    merges = -(-np.diff(rounds.first_shared) // ROWS_A_MERGE)
    tasks = np.column_stack([np.diff(rounds.first_batches) + 1, merges])
    count = len(batches.rows)
    return Plan(
        batches,
        rounds,
        _scales_for(batches, rate),
        key,
        phase_ends=np.cumsum(np.append(0, tasks)),
        counters=np.zeros(2 * APART, np.int64),
        losses=np.zeros(count, np.float32),
        targets=np.zeros(count, np.int64),
    )


@inline
def _train_batch(
    plan: Plan, number: int, following: int, chance: np.float32, weights: Weights, scratch: Scratch
) -> None:
    batches, rounds = plan.batches, plan.rounds
    batch = Batch(
        batches.objective,
        batches.reach,
        batches.pool,
        batches.negatives,
        plan.scales,
        batches.rows[number],
        batches.windows[number],
        rounds.rates[number],
        batches.rows[following],
        rounds.places[following],
        weights.width,
        weights.columns,
        weights.numbers,
        first_pending(weights, scratch.thread),
        weights.pending[scratch.thread],
        scratch.hidden,
        scratch.destinations,
        scratch.factors,
        scratch.dither,
        chance,
    )
    aim_steps(batch.rows, rounds.places[number], weights, scratch.thread, batch.destinations)
    for slot in range(len(batch.rows)):
        batch.factors[slot] = factor_of(batch, batch.rates[slot] * batch.scales.headroom) * (WHOLE + 1)
    if batch.objective == CBOW:
        average_windows(batch, scratch.windows)
    else:
        copy_inputs(batch)
    plan.losses[number], plan.targets[number] = train_outputs(batch, scratch.group)
    if batch.objective == CBOW:
        step_windows(batch, scratch.windows)
    else:
        step_inputs(batch)


@inline
def run_task(plan: Plan, phase: int, task: int, following: int, weights: Weights, scratch: Scratch) -> None:
    """`following` is the task that this thread takes next, or this one again if that is not known."""
    rounds, number = plan.rounds, phase // 2
    first, last = rounds.first_shared[number], rounds.first_shared[number + 1]
    shared, cuts = rounds.shared[first:last], rounds.stiff_cuts[first:last]
    key, index = draw(plan.key, task), task - plan.phase_ends[phase]
    for k in range(weights.width // _SHORTS_A_DRAW if phase % 2 else len(scratch.dither_bits)):
        scratch.dither_bits[k] = draw(key, k) & _EVEN_SHORTS
    if phase % 2:
        merge(shared, cuts, index * ROWS_A_MERGE, weights, scratch.merging, scratch.dither)
    elif index == 0:
        find_stiff_directions(shared, cuts, plan.batches.against_outputs, weights)
    else:
        batch = rounds.first_batches[number] + index - 1
        _train_batch(plan, batch, batch + following - task, fraction(key), weights, scratch)


@inline
def _claim_before(plan: Plan, end: int) -> int:
    while True:
        task = read(plan.counters, _CLAIMED)
        if task >= end:
            return _NONE
        if claim(plan.counters, _CLAIMED, task):
            return task


@kernel
def run_tasks(plan: Plan, end: int, weights: Weights, scratch: Scratch) -> None:
    """Many threads call this at once, and each returns when the plan's first `end` tasks are done.

    A thread claims a task ahead, so that it can fetch its rows, but leaves a phase's last ones to whoever is free.
    """
    phase = spins = 0
    while True:
        done = read(plan.counters, _DONE)
        if done >= end:
            return
        while plan.phase_ends[phase + 1] <= done:
            phase += 1
        last = min(end, plan.phase_ends[phase + 1])
        task = _claim_before(plan, last)
        spins = idle(spins) if task == _NONE else 0
        while task != _NONE:
            following = _claim_before(plan, last - len(weights.pending) + 1)
            run_task(plan, phase, task, max(task, following), weights, scratch)
            advance(plan.counters, _DONE)
            task = following
