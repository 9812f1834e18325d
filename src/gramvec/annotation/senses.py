"""Word sense disambiguation: each candidate synset scores its prior plus the weights of its signature's words nearby.

`lesk` is NLTK's: no prior, and a point for each word of the definition within five words.
`wide` starts from WordNet's sense order and counts, and weighs much larger signatures over a longer reach.

Two windows slide over the text, a near and a far one. `present` counts each term in each of them, and `gains` has what
each term is worth at the present place. So a candidate's score is one pass over its signature.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.signatures import WEIGHT_UNIT, Signatures, definitions, wide_glosses
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.stream import END, Ids
from gramvec.errors import GramvecError
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.maths import portable_log

NO_SENSE = -1
Entry = tuple[str, str]  # a word and its part of speech: n, v, a or r


class Weighing(NamedTuple):
    """A term scores `far_gain` within `far` words on either side, and `near_gain` more within `near` words."""

    near: int
    near_gain: int
    far: int
    far_gain: int


LESK = Weighing(near=5, near_gain=1, far=0, far_gain=0)
WIDE = Weighing(near=5, near_gain=5, far=100, far_gain=6)
_PRIOR_GAIN = 10  # for each unit of the prior's logarithm
_CUTOFF = 10  # a sense this many times rarer than the word's commonest is no candidate
_ORDER_WORTH = 2  # sense k counts as if WordNet's tagged texts had used it 2/k times more


class _Candidates(NamedTuple):
    """Those of entry i run from starts[i] to starts[i + 1]."""

    starts: NDArray[np.int64]
    rows: NDArray[np.int64]  # of the signatures
    priors: NDArray[np.int64]


class Disambiguator:
    """Chooses among the senses of `entries`, in any text made of `tokens`."""

    def __init__(
        self, wordnet: WordNet, method: str, tokens: list[str], entries: Sequence[Entry], lemmatized: bool = False
    ) -> None:
        """With `lemmatized`, `wide` takes the words of entries as base forms."""
        if method not in ("lesk", "wide"):
            raise GramvecError(f"unknown disambiguator {method!r}; choose wide or lesk")
        self.weighing = LESK if method == "lesk" else WIDE
        if method == "lesk":
            # NLTK keeps only senses of exactly this part of speech, which leaves out adjective satellites.
            senses = [[s for s in wordnet.senses(word, pos) if wordnet.pos(s) == pos] for word, pos in entries]
            priors = np.zeros(sum(map(len, senses)), np.int64)
        else:
            senses, priors = _likely_senses(wordnet, entries, lemmatized)
        synsets, rows = np.unique(np.fromiter(chain.from_iterable(senses), np.int64), return_inverse=True)
        self._signatures, terms = (definitions if method == "lesk" else wide_glosses)(wordnet, synsets.tolist(), tokens)
        self._terms = np.append(terms, END).astype(np.int32)
        self._width = 1 + max(int(terms.max(initial=0)), int(self._signatures.terms.max(initial=0)))
        self._candidates = _Candidates(np.cumsum([0, *map(len, senses)]), rows, priors)
        self._synsets = np.append(synsets, NO_SENSE).astype(np.int32)

    @property
    def reach(self) -> int:
        """How many words on either side can sway a choice."""
        return max(self.weighing.near, self.weighing.far)

    def choose(self, words: Ids, entries: Ids) -> Ids:
        """A synset, or NO_SENSE, for each place. `words` holds token ids and END; `entries` is -1 where none is due."""
        rows = np.full(len(words), NO_SENSE, np.int32)
        present = np.zeros((2, self._width), np.int32)
        gains = np.zeros(self._width, np.int32)
        terms = self._terms[words]
        entries = np.array(entries, np.int32)
        _choose(terms, entries, self._candidates, self._signatures, self.weighing, present, gains, rows)
        return self._synsets[rows]


def _likely_senses(
    wordnet: WordNet, entries: Sequence[Entry], lemmatized: bool
) -> tuple[list[list[int]], NDArray[np.int64]]:
    """The candidates of each entry, and all their priors in a row."""
    counts = {(key.partition("%")[0], synset): count for key, synset, count in wordnet.sense_keys() if count}
    senses, odds = [], []
    for word, pos in entries:
        uses: dict[int, float] = {}
        for form in [word.lower()] if lemmatized else wordnet.base_forms(word.lower(), pos):
            for place, sense in enumerate(wordnet.lemma_senses(form, pos), 1):
                uses[sense] = uses.get(sense, 0) + counts.get((form, sense), 0) + _ORDER_WORTH / place
        least = max(uses.values(), default=0) / _CUTOFF
        senses.append([sense for sense, use in uses.items() if use >= least])
        odds += [uses[sense] for sense in senses[-1]]
    return senses, np.rint(portable_log(odds) * _PRIOR_GAIN * WEIGHT_UNIT).astype(np.int64)


@inline
def _slide(terms: Ids, at: int, first: int, last: int, reach: int, gain: int, present: Ids, gains: Ids) -> None:
    """Move a window's centre to `at`. A term has the gain once, however often the window holds it."""
    if first <= at + reach < last:
        term = terms[at + reach]
        gains[term] += gain * (present[term] == 0)
        present[term] += 1
    if first <= at - reach - 1 < last:
        term = terms[at - reach - 1]
        present[term] -= 1
        gains[term] -= gain * (present[term] == 0)


@inline
def _best(entry: int, candidates: _Candidates, signatures: Signatures, gains: Ids, draws: int) -> int:
    """The row of the best candidate; of equals, the first. What `draws` random words would score is taken off."""
    first, last = candidates.starts[entry], candidates.starts[entry + 1]
    if last - first == 1:
        return candidates.rows[first]
    best, best_score = NO_SENSE, -(2**62)
    for candidate in range(first, last):
        row = candidates.rows[candidate]
        overlap = np.int32(0)
        for at in range(np.uint64(signatures.starts[row]), np.uint64(signatures.starts[row + 1])):
            overlap = np.int32(overlap + signatures.weights[at] * gains[signatures.terms[at]])
        score = candidates.priors[candidate] + overlap - np.int64(draws * signatures.chance[row])
        if score > best_score:
            best, best_score = row, score
    return best


@kernel
def _choose(
    terms: Ids,
    entries: Ids,
    candidates: _Candidates,
    signatures: Signatures,
    weighing: Weighing,
    present: NDArray[np.int32],
    gains: Ids,
    rows: Ids,
) -> None:
    near, far = weighing.near, weighing.far
    first = 0
    while first < len(terms):
        last = first
        while last < len(terms) and terms[last] != END:
            last += 1
        # The windows start before the unit and run on past it, which leaves them empty for the next.
        reach = min(max(near, far), last - first)
        for at in range(first - reach, last + reach + 1):
            _slide(terms, at, first, last, min(near, reach), weighing.near_gain, present[0], gains)
            _slide(terms, at, first, last, min(far, reach), weighing.far_gain, present[1], gains)
            if first <= at < last and entries[at] >= 0:
                near_words = min(at + near + 1, last) - max(at - near, first)
                far_words = min(at + far + 1, last) - max(at - far, first)
                draws = near_words * weighing.near_gain + far_words * weighing.far_gain
                rows[at] = _best(entries[at], candidates, signatures, gains, draws)
        first = last + 1
