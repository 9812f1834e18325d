"""Counting co-occurrence, one row at a time in a dense accumulator: no sort and no merge.

A row is a word, whose places in the text come from an index. While it is counted, `sums` has a total for each context
of the vocabulary, and the first `found` of `touched` name those that are not zero. Only they are read and cleared.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import INDEX_BYTES, Offsets, Positions, index_positions, position_type, runs
from gramvec.corpus.signals import FULL_WEIGHT, Signals
from gramvec.corpus.stream import END, Ids
from gramvec.job import Job
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import LANES, prefetch_for_later
from gramvec.kernels.threads import in_order
from gramvec.progress import progress
from gramvec.room import fit, require_disk
from gramvec.training.glove.tiles import RECORD, Records, stripe_count

_ONE = 1 << 28  # sums are in fixed point, so their order cannot matter
_AHEAD = 32  # uses of a word between asking for the text around one and reading it
Spans = NDArray[np.void]


@inline
def _add(sums: Offsets, touched: Ids, found: int, context: int, weight: int) -> int:
    touched[np.uint64(found)] = context
    before = sums[np.uint64(context)]
    sums[np.uint64(context)] = before + weight
    return found + (before == 0)


@inline
def _add_tokens(ids: Ids, at: int, step: int, weights: Offsets, sums: Offsets, touched: Ids, found: int) -> int:
    """Add the neighbours on one side. `weights` is by distance, for two signals of half a weight's unit each."""
    other = at + step
    for distance in range(1, len(weights)):
        if other < 0 or ids[np.uint64(other)] == END:
            break
        found = _add(sums, touched, found, ids[np.uint64(other)], weights[np.uint64(distance)] * FULL_WEIGHT**2)
        other += step
    return found


@inline
def _add_signals(
    ids: Ids, spans: Spans, at: int, step: int, weights: Offsets, sums: Offsets, touched: Ids, found: int
) -> int:
    """As `_add_tokens`, where signals may overlap and have weights of their own."""
    other = at + step
    while ids[other] != END:  # position -1 is the stream's last END
        distance = (np.int64(spans[other]["start"]) - np.int64(spans[at]["start"])) * step & 0xFFFF
        if distance >= len(weights):
            break
        if distance >= spans[min(at, other)]["length"]:
            halves = np.int64(spans[at]["halves"]) * np.int64(spans[other]["halves"])
            found = _add(sums, touched, found, ids[other], weights[distance] * halves)
        other += step
    return found


@kernel
def _count_rows(
    ids: Ids,
    spans: Spans | None,
    starts: Offsets,
    positions: Positions,
    weights: Offsets,
    sums: Offsets,
    touched: Ids,
    contexts: Ids,
    records: Records,
    sizes: Offsets,
) -> int:
    """Fill `records`, all but their columns, and `contexts` for the rows of one stripe."""
    made = 0
    for row in range(len(starts) - 1):
        found = 0
        for i in range(starts[row], starts[row + 1]):
            ahead = np.int64(positions[np.uint64(min(i + _AHEAD, len(positions) - 1))])
            for offset in (1 - len(weights), 0, len(weights) - 1):
                prefetch_for_later(ids, ahead + offset)
                if spans is not None:
                    prefetch_for_later(spans, ahead + offset)
            at = np.int64(positions[np.uint64(i)])
            for step in (-1, 1):
                if spans is None:
                    found = _add_tokens(ids, at, step, weights, sums, touched, found)  # type: ignore[arg-type]
                else:
                    found = _add_signals(ids, spans, at, step, weights, sums, touched, found)  # type: ignore[arg-type]
        for i in range(found):
            context, place = np.uint64(touched[i]), np.uint64(made + i)
            contexts[place] = context
            records[place]["row"] = row
            records[place]["count"] = sums[context] / _ONE
            sums[context] = 0
        made += found
        sizes[row] = found
    return made


@kernel
def _tile(contexts: Ids, records: Records, counts: Offsets, ends: Offsets, spare: Records) -> None:
    """Sort a stripe's records into its tiles, and deal each tile, row by row, into LANES interleaved runs.

    So the records that train together are of different words, and each word's vector stays in the nearest cache.
    `counts` and `ends` get each tile's size and end. `contexts` and `spare` are spoilt.
    """
    stripes = np.uint32(len(counts))
    tile_of = contexts  # each context gives way to its tile
    for i in range(len(contexts)):
        context = np.uint32(contexts[i])
        column = context // stripes
        own_tile = np.uint64(context - column * stripes)
        records[i]["column"], tile_of[i] = column, own_tile
        counts[own_tile] += 1
    for tile in range(1, len(counts)):  # a tile is empty so far, and ends where it starts
        ends[tile] = ends[tile - 1] + counts[tile - 1]
    dealt, by_tile = records.view(np.uint64), spare.view(np.uint64)
    for i in range(len(contexts)):
        own_tile = np.uint64(tile_of[i])
        end = ends[own_tile]
        by_tile[np.uint64(end)] = dealt[i]
        ends[own_tile] = end + 1
    taken = 0
    for tile in range(len(counts)):
        for lane in range(LANES):
            for place in range(ends[tile] - counts[tile] + lane, ends[tile], LANES):
                dealt[np.uint64(place)] = by_tile[np.uint64(taken)]
                taken += 1


class _Counter:
    """Counts some stripes, from one index of where their words stand."""

    def __init__(self, text: Signals, stripes: Offsets, window: int, threads: int) -> None:
        self._text = text
        self._size = len(text.counts)
        self._window = window
        members = [np.arange(stripe, self._size, stripe_count(self._size)) for stripe in stripes]
        self._firsts = np.cumsum([0, *map(len, members)])
        self._starts, self._positions = index_positions(text.ids, self._size, np.concatenate(members), threads)
        self._weights = np.r_[0, np.round(_ONE / FULL_WEIGHT**2 / np.arange(1, window + 1))].astype(np.int64)

    def count(self, index: int) -> tuple[Records, Offsets, Offsets]:
        """A stripe's records, the size of each tile and the size of each row."""
        text, size = self._text, self._size
        starts = self._starts[self._firsts[index] : self._firsts[index + 1] + 1]
        most = int(np.minimum(np.diff(starts) * (2 * self._window if text.spans is None else size), size).sum())
        contexts, records = np.empty(most, np.int32), np.empty(most, RECORD)
        sizes = np.zeros(len(starts) - 1, np.int64)
        sums, touched = np.zeros(size, np.int64), np.empty(size + 1, np.int32)
        made = _count_rows(
            text.ids, text.spans, starts, self._positions, self._weights, sums, touched, contexts, records, sizes
        )
        counts = np.zeros(stripe_count(size), np.int64)
        _tile(contexts[:made], records, counts, np.zeros_like(counts), np.empty(made, RECORD))
        return records[:made], counts, sizes


def count_cooccurrence(out: Path, job: Job, *, signals: Path, window: int, band: int, bands: int) -> None:
    """Stage: one band of tiles. Two signals add the product of their weights over the distance of their starts."""
    work, advice = "counting co-occurrence", "lower max_vocabulary"
    text = Signals(signals)
    size = len(text.counts)
    across = stripe_count(size)
    stripes = np.arange(across * band // bands, across * (band + 1) // bands)
    uses = np.bincount(np.arange(size) % across, text.uses).astype(np.int64)[stripes]
    index_bytes = uses * position_type(text.ids).itemsize
    indexing = fit(job, work, 32 * size + 2 * int(index_bytes.max(initial=0)), INDEX_BYTES * size, advice)
    tile_counts = np.zeros((len(stripes), across), np.int64)
    seen = np.zeros(size, bool)
    out.mkdir()
    with (out / "records.bin").open("wb") as file, progress("Co-occurrence", int(uses.sum()), "tokens") as bar:
        for run in runs(index_bytes, indexing.memory // 2):  # the other half is for the records
            counter = _Counter(text, stripes[run], window, indexing.threads)
            last = run.stop - run.start - 1
            a_stripe = counter.count(last)[0].nbytes  # stripes are much alike; the last is the quickest to count
            require_disk(out, work, a_stripe * (len(stripes) - run.start))
            held = 32 * size + int(index_bytes[run].sum()) + 2 * a_stripe
            threads = fit(job, work, held, 12 * size + 4 * a_stripe, advice).threads
            counted = in_order(counter.count, range(last + 1), threads)
            for index, (records, counts, sizes) in enumerate(counted, run.start):
                tile_counts[index] = counts
                file.write(records.view(np.uint8).data)
                seen[stripes[index] :: across] = sizes > 0
                bar.update(uses[index])
            del counter, counted  # before the next index is made
    np.savez(out / "tiles.npz", size=size, counts=tile_counts, seen=seen)
