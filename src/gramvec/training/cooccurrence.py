"""Counting co-occurrence, one row at a time in a dense accumulator: no sort and no merge."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets, count_ids, index_positions, position_type, runs
from gramvec.corpus.signals import FULL_WEIGHT, Signals
from gramvec.corpus.stream import END, Ids
from gramvec.job import Job
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.random import below, draw, random_key
from gramvec.kernels.threads import in_order
from gramvec.progress import progress
from gramvec.training.tiles import RECORD, Records, stripe_count

_ONE = 1 << 28  # sums are in fixed point, so their order cannot matter
Spans = NDArray[np.void]


@inline
def _add(sums: Offsets, touched: Ids, found: int, context: int, weight: int) -> int:
    touched[np.uint64(found)] = context
    before = sums[np.uint64(context)]
    sums[np.uint64(context)] = before + weight
    return found + (before == 0)


@inline
def _add_side(
    ids: Ids, spans: Spans | None, at: int, step: int, weights: Offsets, sums: Offsets, touched: Ids, found: int
) -> int:
    """Add the neighbours on one side. `weights` is by distance, for two signals of half a weight's unit each."""
    other, distance = at + step, 1
    if spans is None:
        while distance < len(weights) and ids[other] != END:  # position -1 is the stream's last END
            found = _add(sums, touched, found, ids[other], weights[distance] * FULL_WEIGHT**2)
            other, distance = other + step, distance + 1
    else:
        while ids[other] != END:
            distance = (np.int64(spans[other]["start"]) - np.int64(spans[at]["start"])) * step & 0xFFFF  # type: ignore[assignment]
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
    positions: NDArray[np.uint32],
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
            ahead = np.int64(positions[min(i + 6, len(positions) - 1)])
            for offset in (1 - len(weights), 0, len(weights) - 1):
                prefetch(ids, ahead + offset)
                if spans is not None:
                    prefetch(spans, ahead + offset)
            found = _add_side(ids, spans, np.int64(positions[i]), -1, weights, sums, touched, found)  # type: ignore[arg-type]
            found = _add_side(ids, spans, np.int64(positions[i]), 1, weights, sums, touched, found)  # type: ignore[arg-type]
        for i in range(found):
            contexts[made], records[made]["row"], records[made]["count"] = touched[i], row, sums[touched[i]] / _ONE
            sums[touched[i]] = 0
            made += 1
        sizes[row] = found
    return made


@kernel
def _tile(contexts: Ids, records: Records, key: np.uint64, counts: Offsets, firsts: Offsets, out: Records) -> None:
    """Deal a stripe's records into its tiles, then shuffle each tile."""
    stripes = np.uint32(len(counts))
    for i in range(len(contexts)):
        records[i]["column"] = np.uint32(contexts[i]) // stripes
        contexts[i] -= records[i]["column"] * stripes
        counts[contexts[i]] += 1
    for tile in range(1, len(counts)):
        firsts[tile] = firsts[tile - 1] + counts[tile - 1]
    source, target = records.view(np.uint64), out.view(np.uint64)
    for i in range(len(contexts)):
        target[firsts[contexts[i]]] = source[i]
        firsts[contexts[i]] += 1
    for tile in range(len(counts)):
        first = firsts[tile] - counts[tile]
        for i in range(first + 1, firsts[tile]):
            j = first + below(draw(key, i), i - first + 1)
            target[i], target[j] = target[j], target[i]


def _count_stripes(
    text: Signals, stripes: Offsets, window: int, threads: int
) -> Iterator[tuple[Records, Offsets, Offsets]]:
    """For each stripe: its records, the size of each tile and the size of each row."""
    size, across = len(text.counts), stripe_count(len(text.counts))
    members = [np.arange(stripe, size, across) for stripe in stripes]
    firsts = np.cumsum([0, *map(len, members)])
    starts, positions = index_positions(text.ids, size, np.concatenate(members), threads)
    weights = np.r_[0, np.round(_ONE / FULL_WEIGHT**2 / np.arange(1, window + 1))].astype(np.int64)

    def count(index: int) -> tuple[Records, Offsets, Offsets]:
        own = starts[firsts[index] : firsts[index + 1] + 1]
        most = int(np.minimum(np.diff(own) * (2 * window if text.spans is None else size), size).sum())
        contexts, records, sizes = np.empty(most, np.int32), np.empty(most, RECORD), np.zeros(len(own) - 1, np.int64)
        scratch = np.zeros(size, np.int64), np.empty(size + 1, np.int32)
        made = _count_rows(text.ids, text.spans, own, positions, weights, *scratch, contexts, records, sizes)
        tiled, counts = np.empty(made, RECORD), np.zeros(across, np.int64)
        _tile(contexts[:made], records, random_key("tile", stripes[index]), counts, np.zeros_like(counts), tiled)
        return tiled, counts, sizes

    return in_order(count, range(len(stripes)), threads)


def count_cooccurrence(out: Path, job: Job, *, signals: Path, window: int, band: int, bands: int) -> None:
    """Stage: one band of tiles. Two signals add the product of their weights over the distance of their starts."""
    text = Signals(signals)
    size, across = len(text.counts), stripe_count(len(text.counts))
    stripes = np.arange(across * band // bands, across * (band + 1) // bands)
    uses = np.bincount(np.arange(size) % across, count_ids(text.ids, size)).astype(np.int64)[stripes]
    tile_counts, seen = np.zeros((len(stripes), across), np.int64), np.zeros(size, bool)
    out.mkdir()
    with (out / "records.bin").open("wb") as file, progress("Co-occurrence", uses.sum(), "tokens") as bar:
        for run in runs(uses, job.memory // (3 * position_type(text.ids).itemsize)):
            counted = _count_stripes(text, stripes[run], window, job.threads)
            for index, (records, tile_counts[index], sizes) in enumerate(counted, run.start):
                file.write(records.view(np.uint8).data)
                seen[stripes[index] :: across] = sizes > 0
                bar.update(uses[index])
    np.savez(out / "tiles.npz", size=size, counts=tile_counts, seen=seen)
