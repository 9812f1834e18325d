"""Which of the counted grams become phrases: a function for each value of the setting `ranking`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import Stream
from gramvec.grams.candidates import Candidates, Scores
from gramvec.grams.habits import Mask
from gramvec.grams.termhood import terms_among
from gramvec.grams.vocabulary import Choice, trial_uses
from gramvec.job import Job
from gramvec.settings import Phrasing

_IMPORTANCE_FLOOR = 1e-6  # of the text; without a floor, rare names crowd out "give up"


class Field(NamedTuple):
    """What a ranking chooses from, and how much."""

    text: Stream
    found: Candidates
    allowed: Mask
    words: int  # that are common enough
    sure_words: int  # that stay however many phrases there are
    size: int  # words and phrases wanted
    most: int  # words and phrases allowed
    job: Job
    phrasing: Phrasing

    def of_sure_words(self) -> Mask:
        return np.asarray(self.allowed & (self.found.grams.max(axis=1) < self.sure_words))

    def best(self, scores: Scores, allowed: Mask, by_counts: bool) -> Choice:
        """Words take whatever room the phrases leave."""
        chosen = _highest(scores, allowed, self.size - self.sure_words)
        joining = self.phrasing if by_counts else None
        return Choice(min(self.words, self.most - len(chosen)), self.found[chosen], scores[chosen], joining)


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
    uses = trial_uses(field.text, Choice(field.words, found, found.importance, field.phrasing), field.job.threads)
    word_uses, phrase_uses = np.split(uses, [field.words])
    words = max(2, words_among_commonest(word_uses, phrase_uses, field.size))
    allowed = (found.grams.max(axis=1) < words) & (phrase_uses > 0)
    chosen = _highest(phrase_uses.astype(float), allowed, field.size - words)
    return Choice(words, found[chosen], found.importance[chosen], field.phrasing)


def by_association(field: Field) -> Choice:
    """Terms; if they are too many, those whose parts attract each other most."""
    allowed = field.of_sure_words() & terms_among(field.found, field.text, field.job)
    return field.best(field.found.association, allowed, by_counts=False)


RANKINGS: dict[str, Callable[[Field], Choice]] = {
    "association": by_association,
    "importance": by_importance,
    "frequency": by_frequency,
}
