"""The words on either side of each gram, at a sample of its occurrences."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, UNKNOWN, Ids
from gramvec.grams.candidates import Candidates
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.threads import in_order

SAMPLE = 32
UNUSED = UNKNOWN  # fills the row of a gram that has fewer occurrences
_BLOCK, _AHEAD = 1 << 18, 16
_GRAM = np.dtype([("count", "i8"), ("credit", "i8"), ("shorter", "i4"), ("length", "i2"), ("kept", "i2")])


class Surroundings(NamedTuple):
    """A row of SAMPLE word ids for each gram. END stands for punctuation too."""

    before: Ids
    after: Ids


@kernel
def _note(ids: Ids, places: Offsets, longest: Ids, grams: NDArray[np.void], sides: Surroundings) -> None:
    """Of each gram, evenly spaced occurrences are kept: each earns SAMPLE in credit, and one kept costs the count."""
    for match in range(len(places)):
        prefetch(grams, longest[min(match + _AHEAD, len(places) - 1)])
        at, number = places[match], longest[match]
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

    def matches(first: int) -> tuple[Offsets, Ids]:
        longest = trie.longest(ids, first, min(_BLOCK, len(ids) - first))
        places = np.flatnonzero(longest >= 0)
        return first + places, longest[places]

    for places, longest in in_order(matches, range(0, len(ids), _BLOCK), threads):
        _note(ids, places, longest, table, sides)
    return sides
