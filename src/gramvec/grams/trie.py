"""Finding phrases in a stream of word ids."""

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, Ids, read_only
from gramvec.kernels.jit import inline, kernel

Edges = NDArray[np.int32]  # a hash table of (node, word, child); a word's own id is its node


@inline
def _slot(edges: Edges, node: int, word: int) -> int:
    mixed = (np.uint64(node) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(word)) * np.uint64(0xBF58476D1CE4E5B9)
    slot = np.int64(mixed >> np.uint64(33)) & (len(edges) - 1)
    while edges[slot, 0] >= 0 and (edges[slot, 0] != node or edges[slot, 1] != word):
        slot = (slot + 1) & (len(edges) - 1)
    return slot  # type: ignore[return-value]


@kernel
def _insert(edges: Edges, phrases: Ids, labels: Ids, nodes: NDArray[np.int32], made: int) -> None:
    at = 0
    for label in labels:
        while phrases[at] == END:
            at += 1
        node, at = phrases[at], at + 1
        while phrases[at] != END:
            nodes[node, 1] = 1
            slot = _slot(edges, node, phrases[at])
            if edges[slot, 0] < 0:
                edges[slot, 0], edges[slot, 1], edges[slot, 2] = node, phrases[at], made
                made += 1
            node, at = edges[slot, 2], at + 1
        nodes[node, 0] = label


@kernel
def _longest(edges: Edges, nodes: NDArray[np.int32], ids: Ids, first: int, stride: int, out: Ids) -> None:
    for i in range(len(out)):
        at = first + i * stride
        node = best = ids[at]
        if node >= 0:
            best = nodes[node, 0]
            while node >= 0 and nodes[node, 1] and ids[at + 1] != END:
                at += 1
                node = edges[_slot(edges, node, ids[at]), 2]
                if node >= 0 and nodes[node, 0] >= 0:
                    best = nodes[node, 0]
        out[i] = best


class Trie:
    """Labelled grams, as rows of word ids padded with END, or all in one row with END after each.

    A match of nothing gives `missing`.
    """

    def __init__(self, words: int, grams: Offsets, labels: Offsets, missing: int) -> None:
        links = int(np.count_nonzero(grams != END)) - len(labels)
        self._edges = np.full((1 << (2 * links + 1).bit_length(), 3), -1, np.int32)
        self._nodes = np.zeros((words + links, 2), np.int32)  # (label, has children)
        self._nodes[:, 0] = missing
        _insert(self._edges, _ended(grams), labels.astype(np.int32), self._nodes, words)

    def longest(self, ids: Ids, first: int, count: int, stride: int = 1) -> Ids:
        """The label of the longest gram that starts at each of `count` places. Breaks stay as they are."""
        out = np.empty(count, np.int32)
        _longest(self._edges, self._nodes, read_only(ids), first, stride, out)
        return out

    def find(self, grams: Offsets) -> Ids:
        """The label of the longest start of each row."""
        return self.longest(_ended(grams), 0, len(grams), grams.shape[1] + 1)


def _ended(grams: Offsets) -> Ids:
    """One row after another, each followed by END."""
    return np.pad(np.atleast_2d(grams).astype(np.int32), ((0, 0), (0, 1)), constant_values=END).ravel()
