"""The words on either side of each gram, at a sample of its occurrences."""

from typing import NamedTuple

import numpy as np

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, UNKNOWN, Ids
from gramvec.grams.candidates import Candidates
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order

SAMPLE = 32
UNUSED = UNKNOWN  # fills the row of a gram that has fewer occurrences
_BLOCK = 1 << 20


class Surroundings(NamedTuple):
    """A row of SAMPLE word ids for each gram. END stands for punctuation too."""

    before: Ids
    after: Ids


@kernel
def _note(ids: Ids, first: int, longest: Ids, grams: Offsets, seen: Offsets, sides: Surroundings) -> None:
    """A row of `grams` is (count, length, the next shorter gram). Of each gram, evenly spaced occurrences are kept."""
    for offset in range(len(longest)):
        at, gram = first + offset, longest[offset]
        while gram >= 0:
            slot = seen[gram] * min(SAMPLE, grams[gram, 0]) // grams[gram, 0]
            sides.before[gram, slot] = max(ids[at - 1], END)  # at the text's start, this is its last id: END
            sides.after[gram, slot] = max(ids[at + grams[gram, 1]], END)
            seen[gram] += 1
            gram = grams[gram, 2]


def surroundings(ids: Ids, grams: Candidates, threads: int) -> Surroundings:
    """The grams' counts must be their exact counts in `ids`."""
    trie, seen = grams.trie, np.zeros(len(grams), np.int64)
    table = np.column_stack([grams.counts, grams.lengths, trie.find(grams.shortened)])
    sides = Surroundings(*np.full((2, len(grams), SAMPLE), UNUSED, np.int32))
    firsts = range(0, len(ids), _BLOCK)
    blocks = in_order(lambda first: trie.longest(ids, first, min(_BLOCK, len(ids) - first)), firsts, threads)
    for first, longest in zip(firsts, blocks, strict=True):
        _note(ids, first, longest, table, seen, sides)
    return sides
