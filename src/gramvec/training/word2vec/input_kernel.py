"""The input side of a batch: from input rows to hidden vectors, and from errors to steps on those rows.

In CBOW both ways use running sums, so that a window costs the same however wide it is.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.loops import short_range
from gramvec.kernels.quads import QUAD
from gramvec.kernels.strips import (
    STRIP,
    Shorts,
    Strip,
    add_products,
    aligned_shorts,
    ints_of,
    load_strip,
    narrow,
    pair_sums,
    pair_up,
    products_of,
    repeat_pair,
    shorts_of,
    store_strip,
)
from gramvec.training.word2vec.batches import SPAN
from gramvec.training.word2vec.slots import AHEAD, WHOLE, Batch, add_step, destination_of, hidden_at, row_at, window_of

_NO_EDGE = 2 * SPAN  # ends each list of edges, follows itself, and has the sign 0
_HALF = STRIP // 2  # a strip of shorts makes two of ints


class WindowScratch(NamedTuple):
    """The window of example e opens at edge 2e and closes at edge 2e + 1. Each slot has a list of the edges at it."""

    sums: NDArray[np.int32]  # a ring of rows: for each of the latest slots, the sum of all inputs before it
    sums_at: NDArray[np.int64]  # by slot: its offset in that ring
    shares: NDArray[np.int32]  # by a window's slots, its own among them: what makes a mean of the sum of the others
    open_errors: Shorts  # one row: the sum of the errors of the windows that are open
    first_edges: NDArray[np.uint32]  # by slot
    next_edges: NDArray[np.uint32]  # by edge, as are the next two
    errors: NDArray[np.int64]  # the offset of the example's error
    signs: Shorts  # each twice


def new_window_scratch(width: int, window: int) -> WindowScratch:
    slots, ring_rows = SPAN + 2 * window + 1, 2 * window + 2
    return WindowScratch(
        sums=aligned_shorts(2 * ring_rows * width).view(np.int32),
        sums_at=np.arange(slots) % ring_rows * width,
        shares=np.array([0, 0, *(WHOLE // others for others in range(1, 2 * window + 1))], np.int32),
        open_errors=aligned_shorts(width),
        first_edges=np.zeros(slots, np.uint32),
        next_edges=np.full(_NO_EDGE + 1, _NO_EDGE, np.uint32),
        errors=np.zeros(_NO_EDGE + 1, np.int64),
        signs=np.array([1, 1, -1, -1] * SPAN + [0, 0], np.int16),
    )


@inline
def copy_inputs(batch: Batch) -> None:
    for example in range(SPAN):
        slot = batch.reach + example
        row, ahead, hidden = row_at(batch, slot), row_at(batch, slot + AHEAD), hidden_at(batch, example)
        for k in short_range(batch.columns, STRIP):
            prefetch(batch.weights, ahead + k)
            store_strip(batch.hidden, hidden + k * QUAD, load_strip(batch.weights, row + k))


@inline
def step_inputs(batch: Batch) -> None:
    for example in range(SPAN):
        to, error = destination_of(batch, batch.reach + example), hidden_at(batch, example)
        for k in short_range(batch.columns, STRIP):
            add_step(batch, to, k, load_strip(batch.hidden, error + k * QUAD))


@inline
def _widen(shorts: Strip, signs: Strip) -> tuple[Strip, Strip]:
    first, second = pair_up(shorts, shorts_of(0))
    return pair_sums(add_products(products_of(0), first, signs)), pair_sums(add_products(products_of(0), second, signs))


@inline
def _average_window(batch: Batch, scratch: WindowScratch, example: int) -> None:
    low, high = window_of(batch, example)
    sums, share = scratch.sums, ints_of(scratch.shares[np.uint64(high - low)])
    start, end = scratch.sums_at[np.uint64(low)], scratch.sums_at[np.uint64(high)]
    own, hidden = row_at(batch, batch.reach + example), hidden_at(batch, example)
    minus = repeat_pair(scratch.signs, 2)
    for k in short_range(batch.columns, STRIP):
        first, second = _widen(load_strip(batch.weights, own + k), minus)
        first += load_strip(sums, end + k) - load_strip(sums, start + k)
        second += load_strip(sums, end + k + _HALF) - load_strip(sums, start + k + _HALF)
        store_strip(batch.hidden, hidden + k * QUAD, narrow(first * share, second * share, 16))


@inline
def average_windows(batch: Batch, scratch: WindowScratch) -> None:
    """Only differences of the sums are used, so it does not matter where they start, nor that they wrap around."""
    sums = scratch.sums
    for slot in range(SPAN + 2 * batch.reach):
        row, ahead = row_at(batch, slot), row_at(batch, slot + AHEAD)
        before, after = scratch.sums_at[slot], scratch.sums_at[slot + 1]
        plus = repeat_pair(scratch.signs, 0)
        for k in short_range(batch.columns, STRIP):
            prefetch(batch.weights, ahead + k)
            first, second = _widen(load_strip(batch.weights, row + k), plus)
            store_strip(sums, after + k, load_strip(sums, before + k) + first)
            store_strip(sums, after + k + _HALF, load_strip(sums, before + k + _HALF) + second)
        if slot >= 2 * batch.reach:
            _average_window(batch, scratch, slot - 2 * batch.reach)  # its widest window ends with this slot


@inline
def _list_edges(batch: Batch, scratch: WindowScratch) -> None:
    for slot in range(SPAN + 2 * batch.reach + 1):
        scratch.first_edges[slot] = _NO_EDGE
    for edge in range(2 * SPAN):
        at = np.uint16(batch.windows[edge // 2, edge % 2])
        scratch.errors[edge] = hidden_at(batch, edge // 2)
        scratch.next_edges[edge] = scratch.first_edges[at]
        scratch.first_edges[at] = edge


@inline
def step_windows(batch: Batch, scratch: WindowScratch) -> None:
    """As in word2vec, each word of a window gets the whole error."""
    _list_edges(batch, scratch)
    hidden, open_errors, signs = batch.hidden, scratch.open_errors, scratch.signs
    for k in short_range(batch.columns, STRIP):
        store_strip(open_errors, k, shorts_of(0))
    for slot in range(SPAN + 2 * batch.reach):
        # Few slots have more than four edges. Always taking four spares stores, and branches that are hard to guess.
        a = scratch.first_edges[slot]
        b = scratch.next_edges[a]
        c = scratch.next_edges[b]
        d = scratch.next_edges[c]
        edge = scratch.next_edges[d]
        while edge != _NO_EDGE:
            sign, error = repeat_pair(signs, 2 * edge), scratch.errors[edge]
            for k in short_range(batch.columns, STRIP):
                store_strip(open_errors, k, load_strip(open_errors, k) + sign * load_strip(hidden, error + k * QUAD))
            edge = scratch.next_edges[edge]

        four_signs = (
            repeat_pair(signs, 2 * a),
            repeat_pair(signs, 2 * b),
            repeat_pair(signs, 2 * c),
            repeat_pair(signs, 2 * d),
        )
        errors = scratch.errors[a], scratch.errors[b], scratch.errors[c], scratch.errors[d]
        example = slot - batch.reach
        own = hidden_at(batch, example) if 0 <= example < SPAN else SPAN * batch.width  # zeros follow the last
        to = destination_of(batch, slot)
        error_ahead, to_ahead = hidden_at(batch, (slot + AHEAD) % SPAN), batch.destinations[slot + AHEAD]
        for k in short_range(batch.columns, STRIP):
            prefetch(hidden, error_ahead + k * QUAD)
            prefetch(batch.weights, to_ahead + k)
            step = load_strip(open_errors, k)
            for index in range(4):
                step = step + four_signs[index] * load_strip(hidden, errors[index] + k * QUAD)
            store_strip(open_errors, k, step)
            add_step(batch, to, k, step - load_strip(hidden, own + k * QUAD))  # a word is no input of its own window
