"""Exact counts of all frequent grams. A shard holds the grams of some first words, so shards need no merging."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gramvec.corpus.positions import INDEX_BYTES, Offsets, Positions, index_positions, position_type, runs
from gramvec.corpus.stream import Ids, Stream, mapped
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.threads import in_order
from gramvec.room import fit

_TASK_POSITIONS = 1 << 19


def count_floor(words: int) -> int:
    """Rarer grams are not kept: no ranking would choose them."""
    return max(3, words // 10_000_000)


@kernel
def _next_words(ids: Ids, positions: Positions, length: int, common: int, out: Ids) -> None:
    for i in range(len(positions)):
        prefetch(ids, positions[min(i + 32, len(positions) - 1)] + length)
        word = ids[positions[i] + length]
        out[i] = word if 0 <= word < common else common


@kernel
def _extend(
    following: Ids, positions: Positions, starts: Offsets, floor: int, tally: Offsets, found: Offsets, moved: Positions
) -> int:
    """Split each gram's positions by the next word. A row of `found` is a longer gram: (gram, word, count)."""
    made, filled, other = 0, 0, len(tally) - 1
    for gram in range(len(starts) - 1):
        first, last = starts[gram], starts[gram + 1]
        for i in range(first, last):
            tally[following[i]] += 1
        tally[other] = 0
        for i in range(first, last):
            word = following[i]
            if tally[word] >= floor:  # from here on the tally is a cursor, stored negated
                found[made, 0], found[made, 1], found[made, 2] = gram, word, tally[word]
                tally[word], filled, made = ~filled, filled + tally[word], made + 1
            if tally[word] < 0:
                moved[~tally[word]] = positions[i]
                tally[word] -= 1
        for i in range(first, last):
            tally[following[i]] = 0
    return made


def _grow(stream: Stream, common: int, words: Offsets, starts: Offsets, positions: Positions, longest: int) -> Offsets:
    """Rows of (words padded with -1, count) for the grams that begin with the given words."""
    floor = count_floor(stream.summary.words)
    grams, tally, tables = words[:, None], np.zeros(common + 1, np.int64), []
    for length in range(1, longest):
        following, moved = np.empty(len(positions), np.int32), np.empty_like(positions)
        found = np.empty((len(positions) // floor, 3), np.int64)
        _next_words(stream.ids, positions, length, common, following)
        found = found[: _extend(following, positions, starts, floor, tally, found, moved)]
        grams, starts = np.column_stack([grams[found[:, 0]], found[:, 1]]), np.r_[0, np.cumsum(found[:, 2])]
        positions = moved[: starts[-1]]
        tables.append(np.column_stack([grams, np.full((len(grams), longest - length - 1), -1), found[:, 2]]))
    return np.ascontiguousarray(np.concatenate(tables))


def count_grams(out: Path, job: Job, *, stream: Path, longest: int, shard: int, shards: int) -> None:
    """Stage: one shard of the grams of 2 to `longest` words. The first words go in bands that fit in memory."""
    text = Stream(stream)
    common = int(np.count_nonzero(text.counts >= count_floor(text.summary.words)))
    words, position = np.arange(shard, common, shards), position_type(text.ids).itemsize
    a_position = 2 * position + 4  # in the index, and in the two arrays of the thread that takes its word
    largest = a_position * int(text.counts[words].max(initial=0))
    found = 8 * longest**2 * min(_TASK_POSITIONS, len(text.ids)) // 3  # the grams of one task
    a_thread = INDEX_BYTES * common + found
    job = fit(job, "counting grams", text.counts.nbytes + largest, a_thread, "set max_tokens")
    with out.open("wb") as file:
        for band in runs(text.counts[words], (job.memory + largest) // a_position):
            for table in _count_band(text, common, words[band], longest, job.threads):
                file.write(table.data)


def _count_band(text: Stream, common: int, words: Offsets, longest: int, threads: int) -> Iterator[Offsets]:
    starts, positions = index_positions(text.ids, common, words, threads)

    def grow(task: slice) -> Offsets:
        own = starts[task.start : task.stop + 1]
        return _grow(text, common, words[task], own - own[0], positions[own[0] : own[-1]], longest)

    yield from in_order(grow, runs(np.diff(starts), _TASK_POSITIONS), threads)


def read_counts(shard: Path, longest: int) -> Offsets:
    """Rows of (word ids padded with -1, count), memory-mapped."""
    return mapped(shard, np.int64).reshape(-1, longest + 1)
