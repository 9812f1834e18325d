"""Where each id stands in a stream. Gram counts and co-occurrence are both made one id at a time from this."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order

Offsets = NDArray[np.int64]
_BREAKS = 3  # negative ids; tables have this many spare entries at their end


@kernel
def _count(ids: Ids, counts: Offsets) -> None:
    for token in ids:
        counts[token] += 1


@kernel
def _scatter(ids: Ids, first: int, cursors: Offsets, positions: NDArray[np.uint32]) -> None:
    for at in range(len(ids)):
        cursor = cursors[ids[at]]
        if cursor >= 0:
            positions[cursor] = first + at
            cursors[ids[at]] = cursor + 1


def count_ids(ids: Ids, size: int) -> Offsets:
    """How often each id below `size` occurs."""
    counts, view = np.zeros(size + _BREAKS, np.int64), ids.view()
    view.flags.writeable = False  # one compiled form serves memory maps and arrays
    _count(view, counts)
    return counts[:size]


def position_type(ids: Ids) -> np.dtype:
    return np.dtype(np.uint32 if len(ids) < 2**32 else np.int64)


def index_positions(ids: Ids, size: int, wanted: Offsets, threads: int) -> tuple[Offsets, NDArray[np.uint32]]:
    """The positions of the wanted ids in text order: those of `wanted[i]` run from `starts[i]` to `starts[i + 1]`."""
    cuts = [len(ids) * thread // threads for thread in range(threads + 1)]
    counts = np.array(list(in_order(lambda cut: count_ids(ids[slice(*cut)], size)[wanted], pairwise(cuts), threads)))
    starts = np.r_[0, np.cumsum(counts.sum(axis=0))]
    firsts = starts[:-1] + np.cumsum(counts, axis=0) - counts
    positions = np.empty(starts[-1], position_type(ids))

    def scatter(thread: int) -> None:
        cursors = np.full(size + _BREAKS, -1, np.int64)
        cursors[wanted] = firsts[thread]
        _scatter(ids[cuts[thread] : cuts[thread + 1]], cuts[thread], cursors, positions)

    list(in_order(scatter, range(threads), threads))
    return starts, positions


def runs(sizes: Offsets, limit: int) -> Iterator[slice]:
    """Cut items into runs whose sizes add up to at most `limit`; a larger item stands alone."""
    ends, first = np.cumsum(sizes), 0
    while first < len(sizes):
        last = max(first + 1, int(np.searchsorted(ends, ends[first] - sizes[first] + limit, "right")))
        yield slice(first, last)
        first = last
