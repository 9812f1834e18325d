"""Where a text's terms stand, learned from the text itself, so that no language needs a word list.

Firmly bound pairs of rarer words ("elvis presley", "nasal cavity") are nearly all names and compounds. What stands
beside them shows the language's habits: in English, "the" before a term and a comma after it, but never "he" before.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import count_ids
from gramvec.corpus.stream import END, Ids, Stream
from gramvec.grams.candidates import Candidates, Scores
from gramvec.grams.surroundings import UNUSED, Surroundings
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.maths import portable_log

Mask = NDArray[np.bool_]

TELLING = 1 / 2000  # of the text; a commoner neighbour is weighed on its own, and all rarer ones alike
_STRETCHES, _STRETCH = 32, 200_000  # words are judged on so many positions of the text
_PRIOR = 200  # neighbours drawn as in the text at large, which keep a few examples from deciding anything
_FLOOR = 0.05  # no neighbour counts as rarer beside terms than this, relative to the text
_FUNCTION_SHARE, _FUNCTION_CLOSING, _FUNCTION_START = 1 / 4000, 0.4, 0.2
_PRONOUN_SHARE, _PRONOUN_CLOSING = 1 / 700, 0.7  # the very commonest, such as "it", may close a clause more often
_OWN_ASSOCIATION, _MODIFIER_SHARE, _MODIFIER_START = 0.4, 0.4, 0.05
_SUMS = np.dtype(
    [
        ("seen", "i4"),
        ("closing", "i4"),
        ("starting", "f8"),
        ("ending", "f8"),
        ("now_starting", "f8"),
        ("now_ending", "f8"),
    ]
)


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
    def learn(cls, text: Stream, examples: Surroundings) -> Habits:
        shares = text.counts / text.counts.sum()
        classes = int(np.count_nonzero(shares > TELLING)) + 2
        tally = sum(_tally(stretch, classes) for stretch in _stretches(text)) + np.ones(classes)
        before, after = (_weights(_tally(side[side != UNUSED], classes), tally / tally.sum()) for side in examples)
        sums = np.zeros(len(shares), _SUMS)
        for stretch in _stretches(text):
            _add_neighbours(stretch, before, after, sums)
        seen, starting, ending, closing = (sums[name] for name in ("seen", "starting", "ending", "closing"))
        usual_closing, seen = closing.sum() / seen.sum(), np.maximum(seen, 1)
        return cls(before, after, starting / seen, ending / seen, closing / seen / usual_closing, shares)

    def fits(self, around: Surroundings) -> tuple[Scores, Scores]:
        """Of each gram's left side, and of its right."""
        return _mean_weight(around.before, self.weights_before), _mean_weight(around.after, self.weights_after)

    def function_words(self, grams: Candidates, association: Scores) -> Mask:
        """Common, and at home neither at a term's start nor at a clause's end: "of" and "their", but not "federal".

        An adjective such as "human" can look so too. But unlike "their", it mostly leads on to words of its own.
        """
        most_closing = np.where(self.shares > _PRONOUN_SHARE, _PRONOUN_CLOSING, _FUNCTION_CLOSING)
        unsettled = (self.closing < most_closing) & (self.starting < _FUNCTION_START)
        pairs = (grams.lengths == 2) & (association >= _OWN_ASSOCIATION)
        leading = np.bincount(grams.grams[pairs, 0], grams.counts[pairs], len(self.shares))
        modifier = (leading >= _MODIFIER_SHARE * grams.word_counts) & (self.starting > _MODIFIER_START)
        return np.asarray(unsettled & ~modifier & (self.shares > _FUNCTION_SHARE))


def _stretches(text: Stream) -> Iterator[Ids]:
    """Evenly spread samples of the text, each between two ENDs. END stands for punctuation too."""
    return (
        np.pad(np.maximum(part[:_STRETCH], END), 1, constant_values=END)
        for part in np.array_split(text.ids, _STRETCHES)
    )


def _tally(neighbours: Ids, classes: int) -> NDArray[np.int64]:
    counts = count_ids([neighbours + 1], classes - 1)
    return np.append(counts, len(neighbours) - counts.sum())


def _weights(tally: NDArray[np.int64], anywhere: Scores) -> Scores:
    beside_terms = (tally + _PRIOR * anywhere) / (tally.sum() + _PRIOR)
    return np.asarray(portable_log((beside_terms / anywhere + _FLOOR) / (1 + _FLOOR)))


@inline
def _weight(neighbour: int, weights: Scores) -> float:
    return weights[np.uint64(min(neighbour + 1, len(weights) - 1))]


@kernel
def _add_neighbours(stretch: Ids, before: Scores, after: Scores, sums: NDArray[np.void]) -> None:
    """A stretch's weights are summed apart, and then added to those of the earlier ones."""
    for at in range(1, len(stretch) - 1):
        if stretch[at] != END:
            own = sums[np.uint32(stretch[at])]
            own["seen"] += 1
            own["closing"] += stretch[at + 1] == END
            own["now_starting"] += _weight(stretch[at - 1], before)
            own["now_ending"] += _weight(stretch[at + 1], after)
    for word in stretch:
        own = sums[np.uint32(max(word, 0))]
        own["starting"] += own["now_starting"]
        own["ending"] += own["now_ending"]
        own["now_starting"] = own["now_ending"] = 0


@kernel
def _average_weights(side: Ids, weights: Scores, means: Scores) -> None:
    for gram in range(len(side)):
        total, sampled = 0.0, 0
        for neighbour in side[gram]:
            if neighbour != UNUSED:
                total, sampled = total + _weight(neighbour, weights), sampled + 1
        means[gram] = total / sampled


def _mean_weight(side: Ids, weights: Scores) -> Scores:
    _average_weights(side, weights, means := np.empty(len(side)))
    return means
