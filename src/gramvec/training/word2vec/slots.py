"""One batch as the kernels see it: where each slot's row lies, and where its steps go.

Memory layout. Arrays of numbers are flat, and offsets count numbers. A row is `width` numbers, a whole number of LANES.

- Steps on a shared row wait in `pending`, of which each thread has its own. They are whole numbers there, so their
  sum does not depend on which thread took which batch, nor on the order.
- The examples are taken group by group, in blocks of BLOCK. A block's hidden vectors are interleaved: the first LANES
  columns of every example, then the next LANES. So one `load_block` gives the same columns of all of them.
- A block's errors lie in the same way and in the same array, one block earlier, where they replace what has served.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import LANES, Floats, Lanes, add_integers, fma, load, store, to_integers
from gramvec.kernels.strips import BLOCK
from gramvec.training.word2vec.batches import CBOW, GROUPS, MEMBERS, SPAN
from gramvec.training.word2vec.rounds import UNSHARED

UNIT = 2.0**26  # a pending step of 1; an int32 then holds any step that would not be an explosion
AHEAD = 4  # slots between asking for a row and using it


class Batch(NamedTuple):
    """One line of Batches and of Rounds, and the memory that it works on."""

    objective: int
    reach: int
    pool: int
    negatives: int
    rows: Ids
    windows: NDArray[np.int16]
    places: Ids
    rates: Floats
    next_rows: Ids  # of the batch that this thread will probably take next
    width: int
    weights: Floats
    pending: NDArray[np.int32]  # a row for each place
    touched: NDArray[np.bool_]  # which rows of `pending` hold a step
    hidden: Floats


class Destination(NamedTuple):
    shared: bool
    at: int  # in `pending` if shared, otherwise in the weights
    factor: np.float32  # 0 for an unused slot, whose row must not be written to


@inline
def first_target(batch: Batch) -> int:
    return SPAN + 2 * batch.reach


@inline
def row_at(batch: Batch, slot: int) -> int:
    return batch.rows[np.uint64(slot)] * batch.width


@inline
def pending_at(batch: Batch, slot: int) -> int:
    """For fetching ahead; an unshared row gets any harmless offset."""
    return max(batch.places[np.uint64(slot)], 0) * batch.width


@inline
def window_of(batch: Batch, example: int) -> tuple[int, int]:
    low, high = batch.windows[np.uint64(example), 0], batch.windows[np.uint64(example), 1]
    return low + 0, high + 0  # adding widens them


@inline
def example_in_turn(batch: Batch, turn: int) -> int:
    """In CBOW a group's members stand GROUPS apart, so that the windows around a word meet different noise."""
    if batch.objective == CBOW:
        return turn % MEMBERS * GROUPS + turn // MEMBERS
    return turn


@inline
def error_at(batch: Batch, example: int) -> int:
    turn = example % GROUPS * MEMBERS + example // GROUPS if batch.objective == CBOW else example
    return turn // BLOCK * BLOCK * batch.width + turn % BLOCK * LANES


@inline
def hidden_at(batch: Batch, example: int) -> int:
    return error_at(batch, example) + BLOCK * batch.width


@inline
def destination_of(batch: Batch, slot: int) -> Destination:
    place, rate = batch.places[np.uint64(slot)], batch.rates[np.uint64(slot)]
    if place == UNSHARED:
        return Destination(False, row_at(batch, slot), rate)
    batch.touched[np.uint32(place)] = True
    return Destination(True, place * batch.width, rate * np.float32(UNIT))


@inline
def add_step(batch: Batch, to: Destination, column: int, size: np.float32, step: Lanes) -> None:
    at, factor = to.at + column, to.factor * size
    if to.shared:
        store(batch.pending, at, add_integers(load(batch.pending, at), to_integers(step * factor)))
    elif to.factor > 0:
        store(batch.weights, at, fma(factor, step, load(batch.weights, at)))
