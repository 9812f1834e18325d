"""A text whose documents belong to groups, and where each term is used in it.

A *unit* is what the statistics count as one observation: a document, or all that one cluster wrote in one group.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets, runs
from gramvec.corpus.stream import UNKNOWN, Ids, read_only
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.random import permutation, random_key

MOST_UNITS = 5_000  # of one term in one group; of more, a random sample is taken, which bounds time and memory
USE_BYTES = 12


class Units(NamedTuple):
    """Numbered by cluster, with the clusters in a random order."""

    of_document: Ids  # -1 for a document in no group
    groups: Ids
    clusters: Ids

    @classmethod
    def of(cls, groups: NDArray[np.integer], clusters: NDArray[np.integer]) -> Self:
        """From each document's group, or -1, and its cluster."""
        grouped, size = groups >= 0, int(groups.max()) + 1
        shuffled = permutation(random_key("clusters"), int(clusters.max()) + 1)[clusters[grouped]]
        pairs, numbers = np.unique(shuffled * size + groups[grouped], return_inverse=True)
        of_document = np.full(len(groups), -1, np.int32)
        of_document[grouped] = numbers
        return cls(of_document, (pairs % size).astype(np.int32), (pairs // size).astype(np.int32))

    @property
    def sizes(self) -> Offsets:
        """The units in each group."""
        return np.bincount(self.groups)


class Uses(NamedTuple):
    """Of one term. Those of a unit stand together."""

    positions: Offsets
    units: Ids


class Tally(NamedTuple):
    counts: Offsets  # terms × groups
    units: Ids  # terms × groups
    sampled: Offsets  # for each term, its uses in the first MOST_UNITS units of every group


@dataclass(frozen=True)
class GroupedText:
    """`ids`, `lengths` and `shorter` are a lattice's. Every gram that starts at a position is used there."""

    ids: Ids
    lengths: Ids
    shorter: Ids
    starts: Offsets  # of each document, and the end of the last
    units: Units

    @cached_property
    def _documents(self) -> Offsets:
        """Those that are in a group, by unit."""
        order = np.argsort(self.units.of_document, kind="stable")
        return order[self.units.of_document[order] >= 0]

    @property
    def words(self) -> Offsets:
        """In each group."""
        words = np.zeros(len(self.units.sizes), np.int64)
        _words_of_groups(self._grams, self.starts, self.units.of_document, self.units.groups, words)
        return words

    def words_before(self, position: int) -> tuple[int, int]:
        """The document of a position, and how many of its words come before that."""
        document = int(np.searchsorted(self.starts, position, "right")) - 1
        return document, _words_between(self._grams, int(self.starts[document]), position)

    @property
    def _grams(self) -> tuple[Ids, Ids, Ids]:
        return read_only(self.ids), read_only(self.lengths), read_only(self.shorter)

    def tally(self, terms: Offsets) -> Tally:
        return self._scan(terms, np.zeros(len(terms), np.int64), Uses(np.empty(0, np.int64), np.empty(0, np.int32)))

    def uses(self, terms: Offsets, sampled: Offsets, memory: int) -> Iterator[Uses]:
        """Of each term in turn, given its tally. The text is read once for as many terms as fit in `memory`."""
        for run in runs(sampled, memory // USE_BYTES):
            ends = np.cumsum(sampled[run])
            firsts = ends - sampled[run]
            found = Uses(np.empty(ends[-1], np.int64), np.empty(ends[-1], np.int32))
            self._scan(terms[run], firsts.copy(), found)
            for first, end in zip(firsts.tolist(), ends.tolist(), strict=True):
                yield Uses(found.positions[first:end], found.units[first:end])

    def _scan(self, terms: Offsets, cursors: Offsets, found: Uses) -> Tally:
        shape = len(terms), len(self.units.sizes)
        tally = Tally(np.zeros(shape, np.int64), np.zeros(shape, np.int32), cursors)
        slots = np.full(len(self.shorter), -1, np.int32)
        slots[terms] = np.arange(len(terms))
        text = read_only(self.ids), read_only(self.shorter), self.starts, self._documents
        last_units = np.full(len(terms), -1, np.int32)
        _scan(text, self.units.of_document, self.units.groups, slots, last_units, tuple(tally), tuple(found))
        return tally


@kernel
def _scan(text: tuple, unit_of: Ids, group_of: Ids, slots: Ids, last_units: Ids, tally: tuple, found: tuple) -> None:
    """Count the uses of the terms that have a slot and, if `found` has room, list them from their cursors on."""
    ids, shorter, starts, documents = text
    counts, units, cursors = tally
    positions, position_units = found
    for document in documents:
        unit = unit_of[document]
        group = group_of[unit]
        for at in range(starts[document], starts[document + 1]):
            gram = ids[at]
            while gram >= 0:
                slot = slots[gram]
                gram = shorter[gram]
                if slot < 0:
                    continue
                counts[slot, group] += 1
                units[slot, group] += last_units[slot] != unit
                last_units[slot] = unit
                if units[slot, group] <= MOST_UNITS:
                    if len(positions):
                        positions[cursors[slot]] = at
                        position_units[cursors[slot]] = unit
                    cursors[slot] += 1


@inline
def _words_in(grams: tuple, first: int, end: int) -> int:
    ids, lengths, shorter = grams
    words = 0
    for at in range(first, end):
        if ids[at] >= 0:
            words += lengths[ids[at]] if shorter[ids[at]] < 0 else 1  # a phrase that is always joined hides its words
        words += ids[at] == UNKNOWN
    return words


@kernel
def _words_between(grams: tuple, first: int, end: int) -> int:
    return _words_in(grams, first, end)


@kernel
def _words_of_groups(grams: tuple, starts: Offsets, unit_of: Ids, group_of: Ids, words: Offsets) -> None:
    for document in range(len(unit_of)):
        if unit_of[document] >= 0:
            words[group_of[unit_of[document]]] += _words_in(grams, starts[document], starts[document + 1])
