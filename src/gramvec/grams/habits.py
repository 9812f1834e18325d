"""Where a text's terms stand, learned from the text itself, so that no language needs a word list.

Firmly bound pairs of rarer words ("elvis presley", "nasal cavity") are nearly all names and compounds. What stands
beside them shows the language's habits: in English, "the" before a term and a comma after it, but never "he" before.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, Ids, Stream
from gramvec.grams.candidates import Scores
from gramvec.grams.surroundings import UNUSED, Surroundings
from gramvec.kernels.maths import portable_log

Mask = NDArray[np.bool_]

TELLING = 1 / 2000  # of the text; a commoner neighbour is weighed on its own, and all rarer ones alike
_STRETCHES, _STRETCH = 64, 100_000  # words are judged on so many positions of the text
_PRIOR = 200  # neighbours drawn as in the text at large, which keep a few examples from deciding anything
_FLOOR = 0.05  # no neighbour counts as rarer beside terms than this, relative to the text
_FUNCTION_SHARE, _FUNCTION_CLOSING, _FUNCTION_START = 1 / 4000, 0.4, 0.2


@dataclass(frozen=True)
class Habits:
    """A fit is the mean log of how much likelier some neighbours are beside terms than anywhere. Above 0 is good."""

    weights_before: Scores  # by the neighbour's id plus 1; the first is for a break, the last for any rarer word
    weights_after: Scores
    starting: Scores  # each word's fit as the first of a term
    ending: Scores  # and as the last
    closing: Scores  # how often each word stands before a break, relative to all words
    shares: Scores  # of the text

    @classmethod
    def learn(cls, text: Stream, examples: Surroundings) -> "Habits":
        shares = text.counts / text.counts.sum()
        classes = int(np.count_nonzero(shares > TELLING)) + 2
        stretches = [np.r_[END, part[:_STRETCH], END] for part in np.array_split(text.ids, _STRETCHES)]
        sample = np.maximum(np.concatenate(stretches), END)
        anywhere = (_tally(sample, classes) + 1) / (len(sample) + classes)
        before, after = (_weights(_tally(side[side != UNUSED], classes), anywhere) for side in examples)
        places = np.flatnonzero(sample != END)
        words = sample[places]
        seen = np.maximum(np.bincount(words, minlength=len(shares)), 1)

        def mean_by_word(values: NDArray) -> Scores:
            return np.asarray(np.bincount(words, values, len(shares)) / seen)

        closes = sample[places + 1] == END
        starting = mean_by_word(_weighed(sample[places - 1], before))
        ending = mean_by_word(_weighed(sample[places + 1], after))
        return cls(before, after, starting, ending, mean_by_word(closes) * len(closes) / closes.sum(), shares)

    def fits(self, around: Surroundings) -> tuple[Scores, Scores]:
        """Of each gram's left side, and of its right."""
        return _mean_weight(around.before, self.weights_before), _mean_weight(around.after, self.weights_after)

    @cached_property
    def function_words(self) -> Mask:
        """Common, and at home neither at a term's start nor at a clause's end: "of" and "their", but not "federal"."""
        unsettled = (self.closing < _FUNCTION_CLOSING) & (self.starting < _FUNCTION_START)
        return np.asarray(unsettled & (self.shares > _FUNCTION_SHARE))


def _tally(neighbours: Ids, classes: int) -> NDArray[np.int64]:
    return np.bincount(np.minimum(neighbours + 1, classes - 1), minlength=classes)


def _weights(tally: NDArray[np.int64], anywhere: Scores) -> Scores:
    beside_terms = (tally + _PRIOR * anywhere) / (tally.sum() + _PRIOR)
    return np.asarray(portable_log((beside_terms / anywhere + _FLOOR) / (1 + _FLOOR)))


def _weighed(neighbours: Ids, weights: Scores) -> Scores:
    return weights[np.clip(neighbours + 1, 0, len(weights) - 1)]


def _mean_weight(side: Ids, weights: Scores) -> Scores:
    total = np.zeros(len(side))
    for column in side.T:  # one at a time, for a fixed order of sums and little memory
        total += np.where(column == UNUSED, 0, _weighed(column, weights))
    return np.asarray(total / np.count_nonzero(side != UNUSED, axis=1))
