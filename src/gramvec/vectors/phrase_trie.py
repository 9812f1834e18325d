"""Finding a model's phrases in long runs of words, with the choices that `text.segment` makes for one text.

Each word of any phrase has a key, which is also the node that it leads to from the root. The edges from node n are
those from starts[n] to starts[n + 1], sorted by key.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel

Ids = NDArray[np.int32]
Patterns = Iterable[tuple[Sequence[str], int]]  # a phrase's words, and its row
NO_KEY = NO_PHRASE = -1
INSIDE_PHRASE = -2


class _Trie(NamedTuple):
    starts: Ids
    keys: Ids
    children: Ids
    rows: Ids  # of the phrase that ends at each node, or NO_PHRASE


class PhraseFinder:
    """Each group of phrases is sought in what the groups before it have left."""

    def __init__(self, *groups: Patterns) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        keyed = [[([numbers[word] for word in words], row) for words, row in group] for group in groups]
        self.keys = dict(numbers)
        self._tries = [_trie_of(group, len(numbers)) for group in keyed if group]

    def find(self, keys: Ids) -> Ids:
        """For each place: the row of the phrase that starts there, INSIDE_PHRASE or NO_PHRASE. Spoils `keys`."""
        found = np.full(len(keys), NO_PHRASE, np.int32)
        for trie in self._tries:
            _mark_phrases(trie, keys, found)
        return found


def _trie_of(phrases: list[tuple[list[int], int]], key_count: int) -> _Trie:
    edges: dict[int, int] = defaultdict(count(key_count).__next__)  # from a node and a key, as one number
    ends: dict[int, int] = {}
    for (node, *keys), row in phrases:
        for key in keys:
            node = edges[node * key_count + key]
        ends.setdefault(node, row)
    codes = np.fromiter(edges, np.int64, len(edges))
    order = np.argsort(codes)
    parents, keys_by_edge = np.divmod(codes[order], key_count)
    rows = np.full(key_count + len(edges), NO_PHRASE)
    rows[list(ends)] = list(ends.values())
    starts = np.searchsorted(parents, np.arange(len(rows) + 1))
    return _Trie(*(array.astype(np.int32) for array in (starts, keys_by_edge, key_count + order, rows)))


@inline
def _child(trie: _Trie, node: int, key: int) -> int:
    low, high = trie.starts[node], trie.starts[node + 1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if trie.keys[middle] <= key else (low, middle)
    return trie.children[low] if low < high and trie.keys[low] == key else -1


@kernel
def _mark_phrases(trie: _Trie, keys: Ids, found: Ids) -> None:
    """The longest phrase at each word, left to right. A phrase's words lose their keys."""
    for first in range(len(keys)):
        node = keys[first]
        at = end = first + 1
        while node >= 0 and at < len(keys) and keys[at] != NO_KEY:
            node = _child(trie, node, keys[at])
            at += 1
            if node >= 0 and trie.rows[node] != NO_PHRASE:
                found[first] = trie.rows[node]
                end = at
        if end > first + 1:
            keys[first] = NO_KEY
            for inside in range(first + 1, end):
                keys[inside] = NO_KEY
                found[inside] = INSIDE_PHRASE
