"""One batch as the kernels see it: where each slot's row lies, and where its steps go.

The weights are shorts (int16) that count in units of UNIT. That halves the bytes to move and doubles the products in an
instruction, and sums are exact in any order. Steps are rounded at random, so that the smallest still count on average.

Memory layout. Arrays of numbers are flat, and offsets count numbers. A row is `width` numbers, in whole cache lines.
Only its first `columns` are worked on, in whole strips. Those past the dimension stay zero.

- Steps on a shared row wait in a pending row. Each thread has its own, after the weights and in the same array.
- The examples are taken group by group, in quads of four. A quad's hidden vectors are interleaved: the first strip of
  each example, then the next strip. An example's error then takes the place of its hidden vector.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import Floats, prefetch_for_later
from gramvec.kernels.loops import short_range
from gramvec.kernels.quads import QUAD
from gramvec.kernels.strips import LINE, STRIP, Shorts, Strip, load_strip, repeat_pair, scaled, store_strip
from gramvec.training.word2vec.batches import CBOW, GROUPS, MEMBERS, SPAN

UNIT = 2.0**-10  # so weights lie within ±32
WHOLE = 1 << 16  # a factor of 1 for `scaled`
LARGEST_FACTOR = np.float32(WHOLE // 2 - 1)
DITHERS = 64  # slots take turns with these, so that many steps on one row do not all round the same way
AHEAD = 4  # slots between asking for a row and using it


class Scales(NamedTuple):
    """A step is a sum of slopes times vectors, shifted to fit a short, and then scaled by its slot's rate."""

    slope: np.float32  # the short that stands for a slope of 1
    shift: int
    headroom: np.float32  # how many UNITs one of the shifted sum stands for


class Batch(NamedTuple):
    """One line of Batches and of Rounds, and the memory that it works on."""

    objective: int
    reach: int
    pool: int
    negatives: int
    scales: Scales
    rows: Ids
    windows: NDArray[np.int16]
    rates: Floats
    next_rows: Ids  # of the batch that this thread will take next
    next_places: Ids
    width: int
    columns: int
    weights: Shorts
    first_pending: int  # the offset of this thread's pending rows
    pending: Ids  # by place: which of those it has
    hidden: Shorts
    destinations: NDArray[np.int64]  # by slot: the offset of its row, or of its pending row
    factors: NDArray[np.uint32]  # by slot: the short that scales its step, twice
    dither: Shorts  # random numbers for rounding; a row of them starts at each of the first DITHERS lines
    chance: np.float32  # one more, from 0 to 1, for rounding the factors


class Destination(NamedTuple):
    at: int
    factors: Strip
    dither: int  # an offset


@inline
def first_target(batch: Batch) -> int:
    return SPAN + 2 * batch.reach


@inline
def row_at(batch: Batch, slot: int) -> int:
    return batch.rows[np.uint64(slot)] * batch.width


@inline
def window_of(batch: Batch, example: int) -> tuple[int, int]:
    low, high = batch.windows[np.uint64(example), 0], batch.windows[np.uint64(example), 1]
    return low + 0, high + 0  # adding widens them


@inline
def example_of(batch: Batch, group: int, member: int) -> int:
    """In CBOW a group's members stand GROUPS apart, so that the windows around a word meet different noise."""
    return member * GROUPS + group if batch.objective == CBOW else group * MEMBERS + member


@inline
def turn_at(batch: Batch, turn: int) -> int:
    """The offset of the hidden vector that is taken in this turn."""
    return (turn & -QUAD) * batch.width + (turn & QUAD - 1) * STRIP


@inline
def hidden_at(batch: Batch, example: int) -> int:
    return turn_at(batch, example % GROUPS * MEMBERS + example // GROUPS if batch.objective == CBOW else example)


@inline
def factor_of(batch: Batch, rate: np.float32) -> np.int32:
    return np.int32(min(rate * np.float32(WHOLE) + batch.chance, LARGEST_FACTOR))


@inline
def destination_of(batch: Batch, slot: int) -> Destination:
    return Destination(batch.destinations[np.uint64(slot)], repeat_pair(batch.factors, slot), slot % DITHERS * LINE)


@inline
def add_step(batch: Batch, to: Destination, column: int, step: Strip) -> None:
    rounded = scaled(step, to.factors, load_strip(batch.dither, to.dither + column))
    store_strip(batch.weights, to.at + column, load_strip(batch.weights, to.at + column) + rounded)


@inline
def fetch_ahead(batch: Batch, slot: int) -> int:
    """Ask for what the next batch needs in this slot, and give the next slot. The time to do so is amid arithmetic."""
    if slot < len(batch.next_rows):
        row, place = batch.next_rows[np.uint64(slot)] * batch.width, batch.next_places[np.uint64(slot)]
        pending = batch.first_pending + batch.pending[np.uint32(place)] * batch.width
        for k in short_range(batch.width, LINE):
            prefetch_for_later(batch.weights, row + k)
            prefetch_for_later(batch.weights, pending + k)
    return slot + 1
