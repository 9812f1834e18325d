"""The weighted sum of the rows of each stretch of text in a block."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats
from gramvec.vectors.flat_rows import add_row, fetch_row
from gramvec.vectors.phrase_trie import NO_PHRASE, Ids
from gramvec.vectors.text_blocks import STRETCH_END

# The columns of a tally: the tokens; the weight of those that have a vector; the weighted sum of their lengths; and the
# sum of the tokens' own rows, which is the row of the token where there is only one.
TOKENS, WEIGHT, LENGTHS, OWN_ROW = range(4)
_WORDS_AHEAD = 6


class Terms(NamedTuple):
    """What each of some tokens adds to a text: a row of `matrix` times a scale."""

    matrix: Floats  # flat
    rows: Ids
    facts: Floats  # for each token its scale, its weight, and its weight times its length
    own_rows: Ids  # in the model, or -1


class Sums(NamedTuple):
    """For each stretch."""

    rows: Floats
    tallies: NDArray[np.float64]


def sums_of(numbers: Ids, phrases: Ids, known: Terms, others: Terms, in_phrases: bool, shape: tuple[int, int]) -> Sums:
    """Past the `known` tokens, `numbers` go on with the `others`. With `in_phrases`, a phrase's words count too."""
    sums = Sums(np.zeros(shape, np.float32), np.zeros((shape[0], 4)))
    _sum(numbers, phrases, known, others, in_phrases, sums)
    return sums


@kernel
def _sum(numbers: Ids, phrases: Ids, known: Terms, others: Terms, in_phrases: bool, sums: Sums) -> None:
    size, dim, stretch = len(known.rows), sums.rows.shape[1], 0
    for at in range(len(numbers)):
        ahead = min(at + _WORDS_AHEAD, len(numbers) - 1)
        for coming in numbers[ahead], phrases[ahead]:
            if 0 <= coming < size:
                fetch_row(known.matrix, known.rows[np.uint64(coming)] * dim, dim)

        is_alone = phrases[at] == NO_PHRASE
        for number, is_token in (phrases[at], True), (numbers[at], is_alone):
            if number >= 0 and (is_token or in_phrases):
                terms, term = (known, np.uint64(number)) if number < size else (others, np.uint64(number - size))
                if terms.facts[term, 0]:
                    add_row(terms.facts[term, 0], terms.matrix, terms.rows[term] * dim, sums.rows[stretch], 0, dim)
                tally = sums.tallies[stretch]
                tally[WEIGHT] += terms.facts[term, 1]
                tally[LENGTHS] += terms.facts[term, 2]
                tally[TOKENS] += is_token
                tally[OWN_ROW] += is_token * terms.own_rows[term]
        stretch += numbers[at] == STRETCH_END
