"""Where each id stands in a stream. Gram counts and co-occurrence are both made one id at a time from this."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids, read_only
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.threads import in_order

Offsets = NDArray[np.int64]
Positions = NDArray[np.uint32]  # int64 in a stream of over 2**32 ids
INDEX_BYTES = 40  # that each thread of `index_positions` takes for each id below `size`
_APART = 32  # positions; threads that wrote to one cache line would slow each other


@inline
def _entry(token: int, table: Offsets) -> np.uint32:
    """Breaks and ids past the table share its last entry."""
    return min(np.uint32(token), np.uint32(len(table) - 1))


@kernel
def _count(ids: Ids, counts: Offsets) -> None:
    for token in ids:
        counts[_entry(token, counts)] += 1


@kernel
def _scatter(ids: Ids, first: int, cursors: Offsets, spare: int, positions: Positions) -> None:
    """Unwanted ids all write to the place `spare`, which costs less than a branch that cannot be foreseen."""
    for at in range(len(ids)):
        entry = _entry(ids[at], cursors)
        cursor = cursors[entry]
        positions[np.uint64(cursor)] = first + at
        cursors[entry] = cursor + (cursor != spare)


def count_ids(arrays: Iterable[Ids], size: int) -> Offsets:
    """How often each id below `size` occurs."""
    counts = np.zeros(size + 1, np.int64)
    for ids in arrays:
        _count(read_only(ids), counts)
    return counts[:size]


def position_type(ids: Ids) -> np.dtype:
    return np.dtype(np.uint32 if len(ids) < 2**32 else np.int64)


def index_positions(ids: Ids, size: int, wanted: Offsets, threads: int) -> tuple[Offsets, Positions]:
    """The positions of the wanted ids in text order: those of `wanted[i]` run from `starts[i]` to `starts[i + 1]`."""
    cuts = [len(ids) * thread // threads for thread in range(threads + 1)]
    counts = np.array(list(in_order(lambda cut: count_ids([ids[slice(*cut)]], size)[wanted], pairwise(cuts), threads)))
    starts = np.r_[0, np.cumsum(counts.sum(axis=0))]
    firsts = starts[:-1] + np.cumsum(counts, axis=0) - counts
    positions = np.empty(starts[-1] + _APART * (threads + 1), position_type(ids))

    def scatter(thread: int) -> None:
        cursors = np.full(size + 1, spare := starts[-1] + _APART * (thread + 1))
        cursors[wanted] = firsts[thread]
        _scatter(ids[cuts[thread] : cuts[thread + 1]], cuts[thread], cursors, spare, positions)

    list(in_order(scatter, range(threads), threads))
    return starts, positions[: starts[-1]]


def runs(sizes: Offsets, limit: int) -> Iterator[slice]:
    """Cut items into runs whose sizes add up to at most `limit`; a larger item stands alone."""
    ends, first = np.cumsum(sizes), 0
    while first < len(sizes):
        last = max(first + 1, int(np.searchsorted(ends, ends[first] - sizes[first] + limit, "right")))
        yield slice(first, last)
        first = last
