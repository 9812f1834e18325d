"""Which of the counted grams become phrases: a function for each value of the setting `ranking`."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets, count_ids
from gramvec.corpus.stream import Ids, Stream
from gramvec.grams.candidates import Candidates, Scores
from gramvec.grams.vocabulary import Choice, trial_uses

Mask = NDArray[np.bool_]

_IMPORTANCE_FLOOR = 1e-6  # of the text; without a floor, rare names crowd out "give up"
_WEAK, _FIRM, _FIXED = 0.25, 0.55, 0.8  # degrees of association
_FRAGMENT_SHARE = 0.8  # "war ii" is a fragment, since it nearly always stands in "world war ii"
_SAMPLE = 100_000
_COMMON = 0.001  # a word that makes up more of the text is taken for a function word


class Field(NamedTuple):
    """What a ranking chooses from, and how much."""

    text: Stream
    found: Candidates
    allowed: Mask
    words: int  # that are common enough
    sure_words: int  # that stay however many phrases there are
    size: int  # words and phrases wanted
    most: int  # words and phrases allowed
    threads: int

    def of_sure_words(self) -> Mask:
        return np.asarray(self.allowed & (self.found.grams.max(axis=1) < self.sure_words))

    def best(self, scores: Scores, allowed: Mask, by_counts: bool) -> Choice:
        """Words take whatever room the phrases leave."""
        chosen = _highest(scores, allowed, self.size - self.sure_words)
        return Choice(min(self.words, self.most - len(chosen)), self.found[chosen], scores[chosen], by_counts)


def _highest(scores: Scores, allowed: Mask, slots: int) -> Offsets:
    """The places of the highest allowed scores; the commoner gram wins a tie."""
    places = np.flatnonzero(allowed)
    return np.sort(places[np.argsort(-scores[places], kind="stable")[:slots]])


def words_among_commonest(word_counts: Offsets, phrase_counts: Offsets, size: int) -> int:
    order = np.argsort(-np.r_[word_counts, phrase_counts], kind="stable")[:size]
    return int(np.count_nonzero(order < len(word_counts)))


def by_importance(field: Field) -> Choice:
    """The gram paper's text, above a count floor that is halved until enough grams pass it."""
    found, allowed = field.found, field.of_sure_words()
    floor = found.word_counts.sum() * _IMPORTANCE_FLOOR
    while floor > 1 and np.count_nonzero(allowed & (found.counts >= floor)) < field.size - field.sure_words:
        floor /= 2
    return field.best(found.importance, allowed & (found.counts >= floor), by_counts=True)


def by_frequency(field: Field) -> Choice:
    """The gram paper's code: tokenize with every gram, and keep the commonest of the tokens that come out."""
    found = field.found[field.allowed & (field.found.grams.max(axis=1) < field.words)]
    uses = trial_uses(field.text, Choice(field.words, found, found.importance), field.threads)
    word_uses, phrase_uses = np.split(uses, [field.words])
    words = words_among_commonest(word_uses, phrase_uses, field.size)
    allowed = (found.grams.max(axis=1) < words) & (phrase_uses > 0)
    chosen = _highest(phrase_uses.astype(float), allowed, field.size - words)
    return Choice(words, found[chosen], found.importance[chosen])


def association_floor(words: int) -> int:
    """The count that a phrase needs: 4 in a million words, 32 in 65 million, 126 in a billion."""
    return max(4, math.isqrt(words) // 250)


def by_association(field: Field) -> Choice:
    """Grams whose parts attract each other, without filler and without the fragments of longer phrases."""
    found = field.found
    allowed = field.of_sure_words() & (found.association >= _WEAK) & ~_filler(found, field.text.ids)
    longer = found[allowed & (found.lengths > 2)]
    for part in (longer.grams[:, 1:], longer.shortened):
        place = found.trie.find(part)
        allowed[place[longer.counts >= _FRAGMENT_SHARE * found.counts[place]]] = False
    return field.best(found.association, allowed, by_counts=False)


def _filler(candidates: Candidates, ids: Ids) -> Mask:
    """Needs no word list. Function words are very common, and words such as "than" hardly ever close a clause."""
    sample = np.concatenate([part[:_SAMPLE] for part in np.array_split(ids, 64)])
    size, last = len(candidates.word_counts), candidates.ends[:, 1]
    seen, closing = count_ids([sample], size), count_ids([sample[:-1][sample[1:] < 0]], size)
    rate, usual = closing[last] / np.maximum(seen[last], 1), closing.sum() / seen.sum()
    shares = candidates.word_counts[candidates.ends] / candidates.word_counts.sum()
    dangles = (shares[:, 1] > _COMMON / 5) & (rate + 0.002 < usual / 5)
    # "new york" and a corpus's own subject have common words too, but they hold together and can close a clause.
    spared = candidates.association >= np.where(rate > 0.002 + usual / 2, _FIRM, _FIXED)
    return np.asarray((dangles | (shares > _COMMON).any(axis=1)) & ~spared)


RANKINGS: dict[str, Callable[[Field], Choice]] = {
    "association": by_association,
    "importance": by_importance,
    "frequency": by_frequency,
}
