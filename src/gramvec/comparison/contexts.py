"""What surrounds a term: for each use, the direction of the sum of the nearby words' vectors."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.algebra import column_means, strongest_directions
from gramvec.comparison.uses import GroupedText, Uses
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, Ids, read_only
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import LANES, Floats, fma, load, padded, prefetch, splat, store, total
from gramvec.kernels.product import TILE, aligned, multiply
from gramvec.kernels.rows import scale_to_unit

WINDOW = 6
TESTED = 4 * LANES  # directions that shifts are measured in; more find planted shifts no better, and cost more
_TOGETHER = 16  # uses, whose words are listed before any is summed, so that the waits for memory overlap
_COMMON = 1e-3  # a word with this share of the text weighs half as much as a rare one


class Sample(NamedTuple):
    """A row for each unit that uses a term, in the units' order."""

    means: Floats  # of its contexts
    weights: NDArray[np.float64]
    groups: Ids
    clusters: Ids

    def rows(self, chosen: NDArray) -> Sample:
        return Sample(self.means[chosen], self.weights[chosen], self.groups[chosen], self.clusters[chosen])


@dataclass(frozen=True)
class Contexts:
    table: Floats  # what each gram adds to a context, in whole lanes
    words: Ids  # for each gram, the word that it starts with, or -1 if that has no vector
    directions: Floats  # the TESTED in which the table's rows vary most

    @classmethod
    def of(cls, matrix: Floats, rows: Offsets, shorter: Ids, counts: Offsets) -> Self:
        """From a model's matrix, and each gram's row in it (or -1), next shorter gram and count."""
        words = np.arange(len(shorter), dtype=np.int32)
        while (longer := shorter[words] >= 0).any():
            words[longer] = shorter[words[longer]]
        known = np.flatnonzero((shorter < 0) & (rows >= 0))
        places = np.full(len(shorter), -1, np.int32)
        places[known] = np.arange(len(known))

        table = aligned(len(known), max(TILE, padded(matrix.shape[1])))
        table[:, : matrix.shape[1]] = matrix[rows[known]]
        scale_to_unit(table, 0.0)
        shares = counts[known] / counts[known].sum()
        weights = _COMMON / (_COMMON + shares)
        table -= column_means(table, shares * weights)
        table *= weights.astype(np.float32)[:, None]
        return cls(table, places[words], strongest_directions(table, shares, TESTED))

    def sample(self, text: GroupedText, term: int, uses: Uses) -> Sample:
        means, sizes, units = self.means(text, term, uses)
        weights = np.sqrt(np.sqrt(sizes))  # a document repeats itself: 16 uses tell about as much as 2 documents
        return Sample(means, weights, text.units.groups[units], text.units.clusters[units])

    def means(self, text: GroupedText, term: int, uses: Uses) -> tuple[Floats, Offsets, Ids]:
        """For each unit: its mean context, its uses and its number. A use with no known word nearby is left out."""
        most, width = 1 + np.count_nonzero(uses.units[1:] != uses.units[:-1]), self.table.shape[1]
        means, sizes, units = np.empty((most, width), np.float32), np.empty(most, np.int64), np.empty(most, np.int32)
        nearby, weights = np.empty(2 * WINDOW * _TOGETHER, np.int64), np.empty(2 * WINDOW * _TOGETHER, np.float32)
        room = nearby, weights, np.zeros(_TOGETHER + 1, np.int64), np.empty(width, np.float32)
        source = read_only(text.ids), self.words, self.table
        found = _mean_contexts(source, int(text.lengths[term]), tuple(uses), room, (means, sizes, units))
        return means[:found], sizes[:found], units[:found]

    def reduced(self, sample: Sample) -> Sample:
        """In the directions that shifts are measured in."""
        return sample._replace(means=multiply(sample.means, self.directions, aligned(len(sample.means), TESTED)))


@inline
def _look(ids: Ids, words: Ids, at: int, step: int, nearby: Offsets, weights: Floats, found: int) -> int:
    """Add the words on one side to those found, the nearest with the most weight."""
    left = WINDOW
    while left and 0 <= at < len(ids) and ids[np.uint64(at)] != END:
        gram = ids[np.uint64(at)]
        if gram >= 0 and words[np.uint64(gram)] >= 0:
            nearby[np.uint64(found)] = words[np.uint64(gram)]
            weights[np.uint64(found)] = left
            found += 1
            left -= 1
        at += step
    return found


@inline
def _sum_nearby(table: Floats, nearby: Offsets, weights: Floats, first: int, end: int, context: Floats) -> float:
    """Fill `context`, and give its squared length."""
    width, squares = len(context), splat(0.0)
    for lane in range(0, width, LANES):
        lanes = splat(0.0)
        for k in range(np.uint64(first), np.uint64(end)):
            lanes = fma(weights[k], load(table, nearby[k] * width + lane), lanes)
        store(context, lane, lanes)
        squares = fma(lanes, lanes, squares)
    return total(squares)


@kernel
def _mean_contexts(source: tuple, length: int, uses: tuple, room: tuple, out: tuple) -> int:
    ids, words, table = source
    positions, position_units = uses
    nearby, weights, ends, context = room
    means, sizes, units = out
    width, row = table.shape[1], -1
    for first in range(0, len(positions), _TOGETHER):
        some = min(_TOGETHER, len(positions) - first)
        for use in range(first + some, min(first + 2 * some, len(positions))):
            prefetch(ids, positions[use] - WINDOW)
            prefetch(ids, positions[use] + WINDOW)
        for use in range(some):
            at = positions[first + use]
            before = _look(ids, words, at - 1, -1, nearby, weights, ends[use])
            ends[use + 1] = _look(ids, words, at + length, 1, nearby, weights, before)
        for use in range(some):
            square = _sum_nearby(table, nearby, weights, ends[use], ends[use + 1], context)
            if square == 0:
                continue
            if row < 0 or units[row] != position_units[first + use]:
                row += 1
                units[row], sizes[row] = position_units[first + use], 0
                for lane in range(0, width, LANES):
                    store(means, row * width + lane, splat(0.0))
            sizes[row] += 1
            scale, step = np.float32(1 / math.sqrt(square)), np.float32(1 / sizes[row])
            for lane in range(0, width, LANES):
                mean = load(means, row * width + lane)
                store(means, row * width + lane, fma(step, load(context, lane) * scale - mean, mean))
    return row + 1
