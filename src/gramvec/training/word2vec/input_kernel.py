"""The input side of a batch: from input rows to hidden vectors, and from errors to steps on those rows.

In CBOW both ways use running sums, so that a window costs the same however wide it is.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import LANES, Floats, aligned_zeros, fma, load, prefetch, splat, store
from gramvec.kernels.strips import BLOCK
from gramvec.training.word2vec.batches import SPAN
from gramvec.training.word2vec.slots import (
    AHEAD,
    Batch,
    add_step,
    destination_of,
    error_at,
    hidden_at,
    row_at,
    window_of,
)

_NO_EDGE = 2 * SPAN  # ends each list of edges, follows itself, and has the sign 0
_WHOLE = np.float32(1)


class WindowScratch(NamedTuple):
    """The window of example e opens at edge 2e and closes at edge 2e + 1. Each slot has a list of the edges at it."""

    sums: Floats  # a ring of rows: for each of the latest slots, the sum of all inputs before it
    ring_mask: int
    open_errors: Floats  # one row: the sum of the errors of the windows that are open
    first_edges: NDArray[np.uint32]  # by slot
    next_edges: NDArray[np.uint32]  # by edge, as are the next two
    errors: NDArray[np.int64]  # the offset of the example's error
    signs: Floats


def new_window_scratch(width: int, window: int) -> WindowScratch:
    ring_rows = 1 << (2 * window + 1).bit_length()
    return WindowScratch(
        sums=aligned_zeros(ring_rows * width),
        ring_mask=ring_rows - 1,
        open_errors=aligned_zeros(width),
        first_edges=np.zeros(SPAN + 2 * window + 1, np.uint32),
        next_edges=np.full(_NO_EDGE + 1, _NO_EDGE, np.uint32),
        errors=np.zeros(_NO_EDGE + 1, np.int64),
        signs=np.array([1, -1] * SPAN + [0], np.float32),
    )


@inline
def copy_inputs(batch: Batch) -> None:
    for example in range(SPAN):
        slot = batch.reach + example
        row, ahead, hidden = row_at(batch, slot), row_at(batch, slot + AHEAD), hidden_at(batch, example)
        for k in range(0, batch.width, LANES):
            prefetch(batch.weights, ahead + k)
            store(batch.hidden, hidden + k * BLOCK, load(batch.weights, row + k))


@inline
def step_inputs(batch: Batch) -> None:
    for example in range(SPAN):
        to, error = destination_of(batch, batch.reach + example), error_at(batch, example)
        for k in range(0, batch.width, LANES):
            add_step(batch, to, k, _WHOLE, load(batch.hidden, error + k * BLOCK))


@inline
def _sum_at(batch: Batch, scratch: WindowScratch, slot: int) -> int:
    return (slot & scratch.ring_mask) * batch.width


@inline
def average_windows(batch: Batch, scratch: WindowScratch) -> None:
    sums = scratch.sums
    for k in range(0, batch.width, LANES):
        store(sums, k, splat(0))
    for slot in range(SPAN + 2 * batch.reach):
        row, ahead = row_at(batch, slot), row_at(batch, slot + AHEAD)
        before, after = _sum_at(batch, scratch, slot), _sum_at(batch, scratch, slot + 1)
        for k in range(0, batch.width, LANES):
            prefetch(batch.weights, ahead + k)
            store(sums, after + k, load(sums, before + k) + load(batch.weights, row + k))

        example = slot - 2 * batch.reach  # its widest window ends with this slot
        if example >= 0:
            low, high = window_of(batch, example)
            share = np.float32(low < high) / np.float32(high - low - 1)
            first, last = _sum_at(batch, scratch, low), _sum_at(batch, scratch, high)
            own, hidden = row_at(batch, batch.reach + example), hidden_at(batch, example)
            for k in range(0, batch.width, LANES):
                others = load(sums, last + k) - load(sums, first + k) - load(batch.weights, own + k)
                store(batch.hidden, hidden + k * BLOCK, others * share)


@inline
def _list_edges(batch: Batch, scratch: WindowScratch) -> None:
    for slot in range(SPAN + 2 * batch.reach + 1):
        scratch.first_edges[slot] = _NO_EDGE
    for edge in range(2 * SPAN):
        at = np.uint16(batch.windows[edge // 2, edge % 2])
        scratch.errors[edge] = error_at(batch, edge // 2)
        scratch.next_edges[edge] = scratch.first_edges[at]
        scratch.first_edges[at] = edge


@inline
def step_windows(batch: Batch, scratch: WindowScratch) -> None:
    """As in word2vec, each word of a window gets the whole error."""
    _list_edges(batch, scratch)
    hidden, open_errors = batch.hidden, scratch.open_errors
    for k in range(0, batch.width, LANES):
        store(open_errors, k, splat(0))
    for slot in range(SPAN + 2 * batch.reach):
        # Few slots have more than four edges. Always taking four spares stores, and branches that are hard to guess.
        a = scratch.first_edges[slot]
        b = scratch.next_edges[a]
        c = scratch.next_edges[b]
        d = scratch.next_edges[c]
        edge = scratch.next_edges[d]
        while edge != _NO_EDGE:
            sign, error = scratch.signs[edge], scratch.errors[edge]
            for k in range(0, batch.width, LANES):
                store(open_errors, k, fma(sign, load(hidden, error + k * BLOCK), load(open_errors, k)))
            edge = scratch.next_edges[edge]

        signs = scratch.signs[a], scratch.signs[b], scratch.signs[c], scratch.signs[d]
        errors = scratch.errors[a], scratch.errors[b], scratch.errors[c], scratch.errors[d]
        example = slot - batch.reach
        own_sign = np.float32(-1 if 0 <= example < SPAN else 0)  # a word is no input of its own window
        own_error = error_at(batch, min(max(example, 0), SPAN - 1))
        to = destination_of(batch, slot)
        for k in range(0, batch.width, LANES):
            step = load(open_errors, k)
            for index in range(4):
                step = fma(signs[index], load(hidden, errors[index] + k * BLOCK), step)
            store(open_errors, k, step)
            add_step(batch, to, k, _WHOLE, fma(own_sign, load(hidden, own_error + k * BLOCK), step))
