"""The words on either side of each gram, at a sample of its occurrences."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, UNKNOWN, Ids
from gramvec.grams.candidates import Candidates
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order

SAMPLE = 32
UNUSED = UNKNOWN  # fills the row of a gram that has fewer occurrences
_BLOCK = 1 << 20
_GRAM = np.dtype([("count", "i8"), ("credit", "i8"), ("shorter", "i4"), ("length", "i2"), ("kept", "i2")])


class Surroundings(NamedTuple):
    """A row of SAMPLE word ids for each gram. END stands for punctuation too."""

    before: Ids
    after: Ids


@kernel
def _note(ids: Ids, first: int, longest: Ids, grams: NDArray[np.void], sides: Surroundings) -> None:
    """Of each gram, evenly spaced occurrences are kept: each earns SAMPLE in credit, and one kept costs the count."""
    for offset in range(len(longest)):
        at, number = first + offset, longest[offset]
        while number >= 0:
            gram = grams[np.uint32(number)]
            gram["credit"] += min(SAMPLE, gram["count"])
            if gram["credit"] >= gram["count"]:
                sides.before[number, gram["kept"]] = max(ids[at - 1], END)  # at the start, the text's last id: END
                sides.after[number, gram["kept"]] = max(ids[at + gram["length"]], END)
                gram["credit"] -= gram["count"]
                gram["kept"] += 1
            number = gram["shorter"]


def surroundings(ids: Ids, grams: Candidates, threads: int) -> Surroundings:
    """The grams' counts must be their exact counts in `ids`."""
    trie, table = grams.trie, np.zeros(len(grams), _GRAM)
    table["count"], table["length"], table["shorter"] = grams.counts, grams.lengths, trie.find(grams.shortened)
    sides = Surroundings(*np.full((2, len(grams), SAMPLE), UNUSED, np.int32))
    firsts = range(0, len(ids), _BLOCK)
    blocks = in_order(lambda first: trie.longest(ids, first, min(_BLOCK, len(ids) - first)), firsts, threads)
    for first, longest in zip(firsts, blocks, strict=True):
        _note(ids, first, longest, table, sides)
    return sides
