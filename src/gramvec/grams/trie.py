"""Finding phrases in a stream of word ids."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, Ids, read_only
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import prefetch

Walks = NDArray[np.int32]  # rows of (the place where a gram may start, the node reached)
_BATCH = 512  # walks


class _Tables(NamedTuple):
    nodes: NDArray[np.int32]  # rows of (label, has children); a word's own id is its node
    edges: NDArray[np.int32]  # a hash table of (node, word, child)
    sieve: NDArray[np.uint8]  # for each slot, a bit for each edge whose home it is; an unset bit rules an edge out


@inline
def _home(tables: _Tables, node: int, word: int) -> tuple[np.uint64, np.uint64]:
    """An edge's first slot, and its bit in that slot's sieve."""
    mixed = (np.uint64(node) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(word)) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(28)) & np.uint64(len(tables.edges) - 1), mixed >> np.uint64(61)


@inline
def _slot(tables: _Tables, node: int, word: int) -> np.uint64:
    """Where the edge is, or would be put."""
    edges, slot = tables.edges, _home(tables, node, word)[0]
    while edges[slot, 0] >= 0 and (edges[slot, 0] != node or edges[slot, 1] != word):
        slot = (slot + np.uint64(1)) & np.uint64(len(edges) - 1)
    return slot


@kernel
def _insert(tables: _Tables, phrases: Ids, labels: Ids, made: int) -> None:
    nodes, edges, sieve = tables
    at = 0
    for label in labels:
        while phrases[at] == END:
            at += 1
        node, at = phrases[at], at + 1
        while phrases[at] != END:
            nodes[node, 1] = 1
            slot = _slot(tables, node, phrases[at])
            if edges[slot, 0] < 0:
                edges[slot, 0], edges[slot, 1], edges[slot, 2] = node, phrases[at], made
                home, bit = _home(tables, node, phrases[at])
                sieve[home] |= np.uint64(1) << bit
                made += 1
            node, at = edges[slot, 2], at + 1
        nodes[node, 0] = label


@inline
def _start(tables: _Tables, ids: Ids, stride: int, walks: Walks, out: Ids) -> int:
    """Label each place by its word alone, and list a walk from each word that has children."""
    going = np.uint64(0)
    for place in range(np.uint64(len(out))):
        word = ids[np.uint64(place * stride)]
        node = np.uint32(max(word, 0))
        label = tables.nodes[node, 0]
        out[place] = word if word < 0 else label
        walks[going, 0], walks[going, 1] = place, node
        going += np.uint64((word >= 0) & (tables.nodes[node, 1] > 0))
    return np.int64(going)  # type: ignore[return-value]


@inline
def _sift(tables: _Tables, following: Ids, stride: int, walks: Walks, sifted: Walks) -> int:
    """List the walks that may have an edge for their next word."""
    going = np.uint64(0)
    for walk in range(np.uint64(len(walks))):
        place, node = walks[walk, 0], walks[walk, 1]
        home, bit = _home(tables, node, following[np.uint64(place * stride)])
        sifted[going, 0], sifted[going, 1] = place, node
        going += (tables.sieve[home] >> bit) & np.uint64(1)
    return np.int64(going)  # type: ignore[return-value]


@inline
def _step(tables: _Tables, following: Ids, stride: int, sifted: Walks, walks: Walks, out: Ids) -> int:
    """Take each walk a word further, and list those that can go on. In rounds, so that waits for memory overlap."""
    for walk in range(np.uint64(len(sifted))):
        word = following[np.uint64(sifted[walk, 0] * stride)]
        prefetch(tables.edges, 3 * np.int64(_home(tables, sifted[walk, 1], word)[0]))
    for walk in range(np.uint64(len(sifted))):
        word = following[np.uint64(sifted[walk, 0] * stride)]
        sifted[walk, 1] = child = tables.edges[_slot(tables, sifted[walk, 1], word), 2]
        prefetch(tables.nodes, 2 * child)
    going = np.uint64(0)
    for walk in range(np.uint64(len(sifted))):
        place, child = np.uint32(sifted[walk, 0]), sifted[walk, 1]
        if child >= 0:
            label, shorter = tables.nodes[np.uint32(child), 0], out[place]
            out[place] = label if label >= 0 else shorter
            walks[going, 0], walks[going, 1] = place, child
            going += np.uint64(tables.nodes[np.uint32(child), 1])
    return np.int64(going)  # type: ignore[return-value]


@kernel
def _longest(tables: _Tables, ids: Ids, stride: int, walks: Walks, sifted: Walks, out: Ids) -> None:
    """A batch of walks moves in step, so that few branches depend on the text."""
    for first in range(0, len(out), _BATCH):
        words, labels = ids[first * stride :], out[first : first + _BATCH]
        going = _start(tables, words, stride, walks, labels)
        while going:
            words = words[1:]
            going = _sift(tables, words, stride, walks[:going], sifted)
            going = _step(tables, words, stride, sifted[:going], walks, labels)


class Trie:
    """Labelled grams, as rows of word ids padded with END, or all in one row with END after each.

    A match of nothing gives `missing`.
    """

    def __init__(self, words: int, grams: Offsets, labels: Offsets, missing: int) -> None:
        links = int(np.count_nonzero(grams != END)) - len(labels)
        slots, nodes = 1 << (2 * links + 1).bit_length(), np.zeros((words + links, 2), np.int32)
        nodes[:, 0] = missing
        self._tables = _Tables(nodes, np.full((slots, 3), -1, np.int32), np.zeros(slots, np.uint8))
        _insert(self._tables, _ended(grams), labels.astype(np.int32), words)

    def longest(self, ids: Ids, first: int, count: int, stride: int = 1) -> Ids:
        """The label of the longest gram that starts at each of `count` places. Breaks stay as they are."""
        out, (walks, sifted) = np.empty(count, np.int32), np.empty((2, _BATCH, 2), np.int32)
        _longest(self._tables, read_only(ids[first:]), stride, walks, sifted, out)
        return out

    def find(self, grams: Offsets) -> Ids:
        """The label of the longest start of each row."""
        return self.longest(_ended(grams), 0, len(grams), grams.shape[1] + 1)


def _ended(grams: Offsets) -> Ids:
    """One row after another, each followed by END."""
    return np.pad(np.atleast_2d(grams).astype(np.int32), ((0, 0), (0, 1)), constant_values=END).ravel()
