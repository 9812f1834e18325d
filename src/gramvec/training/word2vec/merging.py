"""Pending steps: where each thread keeps those on shared rows, and how the rows take them at the end of a round."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import Floats, aligned_zeros, prefetch
from gramvec.kernels.loops import short_range
from gramvec.kernels.strips import (
    LINE,
    STRIP,
    Shorts,
    add_products,
    aligned_shorts,
    in_lines,
    ints_of,
    load_strip,
    pair_sums,
    products_of,
    scaled,
    shorts_of,
    store_strip,
    total_of,
)
from gramvec.kernels.tickets import APART
from gramvec.training.word2vec.rounds import UNSHARED
from gramvec.training.word2vec.slots import LARGEST_FACTOR, WHOLE

ROWS_A_MERGE = 64
_ROWS_AHEAD = 6
_INTS = STRIP // 2  # in a strip
_MEAN_ROWS = 1024  # the first rows that a round uses twice are common ones, and stand for all
_STIFF_LENGTH = 1 << 14


class Weights(NamedTuple):
    width: int
    columns: int
    tokens: int
    numbers: Shorts  # the input rows, the output rows, one of zeros, then each thread's pending rows
    pending: Ids  # thread, place: the number of its pending row; 0 if it has none, and for an unshared row
    taken: NDArray[np.int64]  # by thread, APART: how many pending rows it has
    means: Floats  # two rows: of what the inputs are scored against, then of what the outputs are
    stiff: Shorts  # their directions


class MergeScratch(NamedTuple):
    sources: NDArray[np.int64]  # the offsets of a task's pending rows
    indices: NDArray[np.int64]  # which of the task's shared rows each belongs to
    along: NDArray[np.int32]  # for each of those, a strip whose total is its step along the stiff direction


def new_merge_scratch(threads: int) -> MergeScratch:
    sources, indices = np.zeros((2, threads * ROWS_A_MERGE + _ROWS_AHEAD), np.int64)
    return MergeScratch(sources, indices, aligned_shorts(ROWS_A_MERGE * STRIP).view(np.int32))


def new_weights(tokens: int, dim: int, threads: int, places: int) -> Weights:
    """For rounds of up to `places` shared rows."""
    width = in_lines(dim)
    return Weights(
        width=width,
        columns=-(-dim // STRIP) * STRIP,
        tokens=tokens,
        numbers=aligned_shorts((2 * tokens + 1 + threads * (places + 1)) * width),
        pending=np.zeros((threads, places + 1), np.int32),
        taken=np.zeros(threads * APART, np.int64),
        means=aligned_zeros(2 * width).reshape(2, width),
        stiff=aligned_shorts(2 * width),
    )


@inline
def first_pending(weights: Weights, thread: int) -> int:
    return (2 * weights.tokens + 1 + thread * weights.pending.shape[1]) * weights.width


@inline
def aim_steps(rows: Ids, places: Ids, weights: Weights, thread: int, destinations: NDArray[np.int64]) -> None:
    """Give each slot the offset of its row, or of a pending row. Those are handed out in order, so they lie close."""
    pending, first, width = weights.pending[thread], first_pending(weights, thread), weights.width
    taken = before = weights.taken[thread * APART]
    for slot in range(len(places)):
        place = np.uint32(places[slot])
        is_new = (pending[place] == 0) & (place != UNSHARED)
        taken += is_new
        pending[place] += is_new * taken
    for slot in range(len(places)):
        number = pending[np.uint32(places[slot])]
        # Pending rows lie after all others, so no branch is needed to choose.
        destinations[slot] = max(rows[slot] * width, (first + number * width) & (-number >> 63))
    for at in range((before + 1) * width, (taken + 1) * width, STRIP):
        store_strip(weights.numbers, first + at, shorts_of(0))
    weights.taken[thread * APART] = taken


@inline
def find_stiff_directions(shared: Ids, cuts: Floats, against_outputs: bool, weights: Weights) -> None:
    """For each side, the mean of the rows that it is scored against. Only shared rows hold still to be read."""
    width, means = weights.width, weights.means
    for side in range(2):
        for k in range(width):
            means[side, k] = 0
    for place in range(min(len(shared), _MEAN_ROWS)):
        row, cut = weights.numbers[shared[place] * width :], cuts[place]
        mean = means[int(against_outputs and shared[place] < weights.tokens)]
        for k in range(width):
            mean[k] += cut * np.float32(row[k])
    for side in range(2):
        squares = 1e-30
        for k in range(width):
            squares += means[side, k] * means[side, k]
        for k in range(width):
            weights.stiff[side * width + k] = means[side, k] * (_STIFF_LENGTH / np.sqrt(squares))


@inline
def _list_pending(weights: Weights, first: int, count: int, scratch: MergeScratch) -> int:
    """List all threads' pending rows for some places, and take those back. Gives their number."""
    listed = 0
    for thread in range(len(weights.pending)):
        pending, start = weights.pending[thread, first + 1 :], first_pending(weights, thread)
        for index in short_range(count, 1):
            number, pending[np.uint64(index)] = pending[np.uint64(index)], 0
            scratch.sources[np.uint64(listed)] = start + number * weights.width
            scratch.indices[np.uint64(listed)] = index
            listed += number > 0
        if first == 0:
            weights.taken[thread * APART] = 0
    return listed


@inline
def _stiff_at(weights: Weights, row: int) -> int:
    return weights.width if row >= weights.tokens else 0


@inline
def _add_pending(weights: Weights, rows: Ids, listed: int, scratch: MergeScratch) -> None:
    width, numbers = weights.width, weights.numbers
    for entry in range(min(listed, _ROWS_AHEAD)):
        for k in short_range(width, LINE):
            prefetch(numbers, scratch.sources[entry] + k)
            prefetch(numbers, rows[scratch.indices[entry]] * width + k)
    for entry in range(listed):
        index, ahead = np.uint64(scratch.indices[entry]), np.uint64(min(entry + _ROWS_AHEAD, listed - 1))
        source, row, stiff = scratch.sources[entry], rows[index] * width, _stiff_at(weights, rows[index])
        source_ahead, row_ahead = scratch.sources[ahead], rows[np.uint64(scratch.indices[ahead])] * width
        along = products_of(0)
        for k in short_range(weights.columns, STRIP):
            prefetch(numbers, source_ahead + k)
            prefetch(numbers, row_ahead + k)
            step = load_strip(numbers, source + k)
            along = add_products(along, step, load_strip(weights.stiff, stiff + k))
            store_strip(numbers, row + k, load_strip(numbers, row + k) + step)
        at = scratch.indices[entry] * _INTS
        store_strip(scratch.along, at, load_strip(scratch.along, at) + pair_sums(along))


@inline
def merge(shared: Ids, cuts: Floats, first: int, weights: Weights, scratch: MergeScratch, dither: Shorts) -> None:
    """Each row takes its pending steps whole, and then gives back a share of them along the stiff direction."""
    width, numbers, rows = weights.width, weights.numbers, shared[first : first + ROWS_A_MERGE]
    _add_pending(weights, rows, _list_pending(weights, first, len(rows), scratch), scratch)
    for index in range(len(rows)):
        along = np.float32(total_of(load_strip(scratch.along, index * _INTS)))
        store_strip(scratch.along, index * _INTS, ints_of(0))
        if cuts[first + index] > 0:
            cut = along * cuts[first + index] * np.float32(WHOLE / _STIFF_LENGTH**2)
            factors = shorts_of(np.int32(min(max(cut, -LARGEST_FACTOR), LARGEST_FACTOR)))
            row, stiff = rows[index] * width, _stiff_at(weights, rows[index])
            for k in short_range(weights.columns, STRIP):
                back = scaled(load_strip(weights.stiff, stiff + k), factors, load_strip(dither, k))
                store_strip(numbers, row + k, load_strip(numbers, row + k) - back)
