"""Which of the counted grams become phrases."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets, count_ids
from gramvec.corpus.stream import END, UNKNOWN, Ids
from gramvec.grams.trie import Trie
from gramvec.kernels.maths import portable_log

Scores = NDArray[np.float64]

_IMPORTANCE_FLOOR = 1e-6  # of the text; without a floor, rare names crowd out "give up"
_WEAK, _FIRM, _FIXED = 0.25, 0.55, 0.8  # degrees of association
_FRAGMENT_SHARE = 0.8  # "war ii" is a fragment, since it nearly always stands in "world war ii"
_SAMPLE = 100_000
_COMMON = 0.001  # a word that makes up more of the text is taken for a function word


@dataclass(frozen=True)
class Candidates:
    """Grams as rows of word ids padded with END, and the counts of all words."""

    grams: Offsets
    counts: Offsets
    word_counts: Offsets

    @classmethod
    def read(cls, shards: list[Path], word_counts: Offsets, floor: int = 0) -> "Candidates":
        """Commonest first, in an order that does not depend on the shards."""
        rows = np.concatenate([table[table[:, -1] >= floor] for table in map(np.load, shards)])
        rows = rows[np.lexsort([*rows[:, -2::-1].T, -rows[:, -1]])]
        return cls(rows[:, :-1], rows[:, -1], word_counts)

    def __getitem__(self, chosen: NDArray | slice) -> "Candidates":
        return Candidates(self.grams[chosen], self.counts[chosen], self.word_counts)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def lengths(self) -> Offsets:
        return np.asarray(np.count_nonzero(self.grams != END, axis=1))

    @cached_property
    def ends(self) -> Offsets:
        """The first and last word of each gram."""
        return np.column_stack([self.grams[:, 0], self.grams[np.arange(len(self)), self.lengths - 1]])

    @cached_property
    def shortened(self) -> Offsets:
        """Each gram without its last word."""
        return np.where(np.arange(self.grams.shape[1]) < self.lengths[:, None] - 1, self.grams, END)

    @cached_property
    def trie(self) -> Trie:
        return Trie(len(self.word_counts), self.grams, np.arange(len(self)), UNKNOWN)

    @cached_property
    def importance(self) -> Scores:
        """A gram's count over that of its rarest word, which is the one with the highest id."""
        return np.asarray(self.counts / self.word_counts[self.grams.max(axis=1)])

    @cached_property
    def association(self) -> Scores:
        """Normalised pointwise mutual information of the two halves, at the gram's weakest joint."""
        total = self.word_counts.sum()

        def share(parts: Offsets) -> Scores:
            found = self.trie.find(parts)
            return np.asarray(np.where(found >= 0, self.counts[found], self.word_counts[parts[:, 0]]) / total)

        chance = np.zeros(len(self))
        for joint in range(1, self.grams.shape[1]):
            has = self.lengths > joint
            chance[has] = np.maximum(chance[has], share(self.grams[has, :joint]) * share(self.grams[has, joint:]))
        return np.asarray(portable_log(chance) / np.minimum(portable_log(self.counts / total), -1e-9) - 1)


def best(scores: Scores, allowed: NDArray[np.bool_], slots: int) -> Offsets:
    """The places of the highest allowed scores; the commoner gram wins a tie."""
    places = np.flatnonzero(allowed)
    return np.sort(places[np.argsort(-scores[places], kind="stable")[:slots]])


def by_importance(candidates: Candidates, allowed: NDArray[np.bool_], slots: int) -> Offsets:
    """The gram paper's ranking, above a count floor that is halved until enough grams pass it."""
    floor = candidates.word_counts.sum() * _IMPORTANCE_FLOOR
    while floor > 1 and np.count_nonzero(allowed & (candidates.counts >= floor)) < slots:
        floor /= 2
    return best(candidates.importance, allowed & (candidates.counts >= floor), slots)


def association_floor(words: int) -> int:
    """The count that a phrase needs: 4 in a million words, 32 in 65 million, 126 in a billion."""
    return max(4, math.isqrt(words) // 250)


def by_association(candidates: Candidates, allowed: NDArray[np.bool_], slots: int, ids: Ids) -> Offsets:
    """Grams whose parts attract each other, without filler and without the fragments of longer phrases."""
    allowed = allowed & (candidates.association >= _WEAK) & ~_filler(candidates, ids)
    longer = candidates[allowed & (candidates.lengths > 2)]
    for part in (longer.grams[:, 1:], longer.shortened):
        place = candidates.trie.find(part)
        allowed[place[longer.counts >= _FRAGMENT_SHARE * candidates.counts[place]]] = False
    return best(candidates.association, allowed, slots)


def _filler(candidates: Candidates, ids: Ids) -> NDArray[np.bool_]:
    """Needs no word list. Function words are very common, and words such as "than" hardly ever close a clause."""
    sample = np.concatenate([part[:_SAMPLE] for part in np.array_split(ids, 64)])
    size, last = len(candidates.word_counts), candidates.ends[:, 1]
    seen, closing = count_ids(sample, size), count_ids(sample[:-1][sample[1:] < 0], size)
    rate, usual = closing[last] / np.maximum(seen[last], 1), closing.sum() / seen.sum()
    shares = candidates.word_counts[candidates.ends] / candidates.word_counts.sum()
    dangles = (shares[:, 1] > _COMMON / 5) & (rate + 0.002 < usual / 5)
    # "new york" and a corpus's own subject have common words too, but they hold together and can close a clause.
    spared = candidates.association >= np.where(rate > 0.002 + usual / 2, _FIRM, _FIXED)
    return np.asarray((dangles | (shares > _COMMON).any(axis=1)) & ~spared)
