"""Finding a model's phrases in long runs of words, with the choices that `text.segment` makes for one text.

Each word of any phrase has a key, which is also the node that it leads to from the root. The other edges are in a hash
table: a row holds a node, a key, the row of the phrase that ends there or NO_PHRASE, and whether any edge leads on.
The node that an edge leads to is its place in the table, counted on from the last key.
"""

from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel

Ids = NDArray[np.int32]
NO_KEY = NO_PHRASE = _FREE = -1
INSIDE_PHRASE = -2
_NODE, _KEY, _ROW, _LEADS_ON = range(4)


class Patterns(NamedTuple):
    words: list[str]  # of one phrase after another
    lengths: list[int]
    rows: list[int]


class PhraseFinder:
    """Each group of phrases is sought in what the groups before it have left."""

    def __init__(self, *groups: Patterns) -> None:
        words = chain.from_iterable(group.words for group in groups)
        self.keys = dict(zip(dict.fromkeys(words), count()))
        self._tries = [self._edges_of(group) for group in groups if len(group.rows)]

    def _edges_of(self, phrases: Patterns) -> Ids:
        keys = np.fromiter(map(self.keys.__getitem__, phrases.words), np.int32)
        ends = np.cumsum(phrases.lengths, dtype=np.int64)
        edges = np.full((2 ** (2 * len(keys)).bit_length(), 4), _FREE, np.int32)
        _add_phrases(edges, len(self.keys), keys, ends, np.array(phrases.rows, np.int32))
        return edges

    def find(self, keys: Ids) -> Ids:
        """For each place: the row of the phrase that starts there, INSIDE_PHRASE or NO_PHRASE. Spoils `keys`."""
        found = np.full(len(keys), NO_PHRASE, np.int32)
        for edges in self._tries:
            _mark_phrases(edges, len(self.keys), keys, found)
        return found


@inline
def _place(edges: Ids, node: np.int64, key: int) -> np.uint64:
    """Of this edge, or the free one that it would take."""
    mask = np.uint64(len(edges) - 1)
    place = (np.uint64(node) << np.uint64(32) | np.uint64(key)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36) & mask
    while edges[place, _NODE] != _FREE and (edges[place, _NODE] != node or edges[place, _KEY] != key):
        place = (place + np.uint64(1)) & mask
    return place


@kernel
def _add_phrases(edges: Ids, key_count: int, keys: Ids, ends: NDArray[np.int64], rows: Ids) -> None:
    first = 0
    for phrase in range(len(ends)):
        node = np.int64(keys[first])
        for at in range(first + 1, ends[phrase]):
            place = _place(edges, node, keys[at])
            edges[place, _NODE], edges[place, _KEY] = node, keys[at]
            if at + 1 < ends[phrase]:
                edges[place, _LEADS_ON] = 1
            elif edges[place, _ROW] == NO_PHRASE:
                edges[place, _ROW] = rows[phrase]
            node = key_count + np.int64(place)
        first = ends[phrase]


@kernel
def _mark_phrases(edges: Ids, key_count: int, keys: Ids, found: Ids) -> None:
    """The longest phrase at each word, left to right. A phrase's words lose their keys."""
    for first in range(len(keys)):
        node = np.int64(keys[first])
        at = end = first + 1
        while node >= 0 and at < len(keys) and keys[at] != NO_KEY:
            place = _place(edges, node, keys[at])
            at += 1
            if edges[place, _ROW] != NO_PHRASE:
                found[first] = edges[place, _ROW]
                end = at
            node = key_count + np.int64(place) if edges[place, _LEADS_ON] == 1 else np.int64(-1)
        if end > first + 1:
            keys[first] = NO_KEY
            for inside in range(first + 1, end):
                keys[inside] = NO_KEY
                found[inside] = INSIDE_PHRASE
