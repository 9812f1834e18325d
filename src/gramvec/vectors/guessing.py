"""Vectors for words that a model lacks, from the known words that are spelled like them. Nothing stored is needed."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gramvec.vectors.contents import Matrix
from gramvec.vectors.letter_runs import LONGEST_WORD, MOST_WORDS, Index, Letters, Numbers, concatenated

_RUN_WORDS = 200_000  # the commonest words; the rest are too poorly trained to lend more than a correction
# The commonest words stand for all that have a run. Fewer give a slightly worse guess, three times as fast.
THOROUGH, QUICK = 256, 16
_SLIGHT = 0.01  # of the likest word's weight
_TELLING_RUNS = {1: 1 / 2, 4: 2 / 3}  # by length, a share of known runs that real words reach and random ones do not
_STEM = 5  # a run this long is evidence by itself, if it is a third of the word
_LEAST_TYPO = 5  # letters; a shorter word is one edit from words that have nothing to do with it
_TYPO_GAIN = 0.25  # for each letter from there on, beside 1 for the runs
_SAME_GAIN = 8  # of a word that differs only in case or accents
_BATCH = 2048
_JOINT = re.compile(r"(?<=\w)[-_/](?=\w)")


class Guesser:
    """`rows` are those of single words, commonest first."""

    def __init__(self, tokens: Sequence[str], matrix: Matrix, norms: Matrix, rows: Numbers) -> None:
        self._matrix, self._norms = matrix, norms
        self._rows = np.array([row for row in rows[:MOST_WORDS].tolist() if _fits(tokens[row])], np.intp)
        words = [tokens[row] for row in self._rows.tolist()]
        letters = Letters(words)
        self._brevities = (1 / letters.lengths**3).astype(np.float32)
        self._edits = Index(iter([letters.whole(), letters.blanked()]))
        if len(words) > _RUN_WORDS:
            letters = Letters(words[:_RUN_WORDS])
        self._runs = Index(keys for _, keys in letters.runs())

    def directions(self, words: Sequence[str], breadth: int) -> Matrix:
        """A row of length 1 for each word, or zeros if there is nothing to go on."""
        found = np.zeros((len(words), self._matrix.shape[1]), np.float32)
        for first in range(0, len(words), _BATCH):
            found[first : first + _BATCH] = self._of_compounds(words[first : first + _BATCH], breadth)
        return found

    def _of_compounds(self, words: Sequence[str], breadth: int) -> Matrix:
        """A word such as steam-driven is the sum of its parts, in which the longer ones count more."""
        parts = [list(filter(_fits, [word] if word.isalpha() else _JOINT.split(word))) for word in words]
        flat = [part for some in parts for part in some]
        starts = np.cumsum([0, *map(len, parts)])
        weights = np.array([min(len(part), _STEM) for part in flat], np.float32)
        sums = csr_array((weights, np.arange(len(flat)), starts), shape=(len(words), len(flat)))
        return unit_rows(sums @ self._of_spelling(Letters(flat), breadth))

    def _of_spelling(self, letters: Letters, breadth: int) -> Matrix:
        by_runs, has_evidence = self._by_runs(letters, breadth)
        typo_gains = _TYPO_GAIN * np.clip(letters.lengths - _LEAST_TYPO + 1, 0, 5)
        for keys, gains in (letters.edited(), typo_gains), (letters.whole(), np.full(len(by_runs), _SAME_GAIN)):
            found, starts, sizes = self._edits.find(keys.hashes)
            owners, places = np.unique(keys.words[found], return_inverse=True)
            if len(owners):
                equals = self._shared(
                    self._edits,
                    places,
                    starts,
                    np.minimum(sizes, breadth),
                    np.ones(len(found), np.float32),
                    len(owners),
                )
                equals.data = 1 / np.sqrt(equals.indices + 100, dtype=np.float32)  # a commoner word is likelier meant
                by_runs[owners] += self._summed(equals) * gains[owners, None].astype(np.float32)
                has_evidence[owners] |= gains[owners] > 0
        by_runs[~has_evidence] = 0
        return unit_rows(by_runs)

    def _by_runs(self, letters: Letters, breadth: int) -> tuple[Matrix, NDArray[np.bool_]]:
        """A known word weighs more the more runs it shares, the rarer they are, and the less else it has."""
        count = len(letters.lengths)
        by_length = dict(letters.runs())
        runs = concatenated(list(by_length.values()))
        found, starts, sizes = self._runs.find(runs.hashes)
        owners = runs.words[found]
        lengths = np.repeat(list(by_length), [len(keys.words) for keys in by_length.values()])[found]

        has_evidence = np.zeros(count, bool)
        for length, share in _TELLING_RUNS.items():
            asked = np.bincount(by_length[length].words, minlength=count)
            known = np.bincount(owners[lengths == length], minlength=count)
            has_evidence |= (known >= share * asked) & (known > 0)
        has_evidence[owners[(lengths >= _STEM) & (3 * lengths >= letters.lengths[owners])]] = True

        rarities = (1 / np.sqrt(np.sqrt(sizes))).astype(np.float32)
        shared = self._shared(self._runs, owners, starts, np.minimum(sizes, breadth), rarities, count)
        shared.data = shared.data * shared.data * self._brevities[shared.indices]
        filled = np.flatnonzero(sizes := np.diff(shared.indptr))
        likest = np.maximum.reduceat(shared.data, shared.indptr[filled])
        shared.data *= shared.data >= np.repeat(_SLIGHT * likest, sizes[filled])
        shared.eliminate_zeros()
        return self._summed(shared), has_evidence

    def _shared(
        self, index: Index, owners: Numbers, starts: Numbers, taken: Numbers, weights: Matrix, count: int
    ) -> csr_array:
        """For each word that is asked about and each known word, the sum of the weights of the keys that they share."""
        words = index.words(starts, taken).astype(np.int32)
        key_starts = np.append(0, np.cumsum(taken)).astype(np.int32)
        words_by_key = csr_array((np.ones(len(words), np.float32), words, key_starts), (len(taken), len(self._rows)))
        order = np.argsort(owners, kind="stable").astype(np.int32)
        owner_starts = np.searchsorted(owners[order], np.arange(count + 1)).astype(np.int32)
        return csr_array((weights[order], order, owner_starts), (count, len(taken))) @ words_by_key

    def _summed(self, weights: csr_array) -> Matrix:
        rows = self._rows[weights.indices]
        shape = weights.shape[0], len(self._matrix)
        return unit_rows(csr_array((weights.data / self._norms[rows], rows, weights.indptr), shape) @ self._matrix)


def _fits(word: str) -> bool:
    return 0 < len(word) <= LONGEST_WORD and "\n" not in word


def unit_rows(rows: Matrix) -> Matrix:
    """Scales the rows to length 1, in place. A row of zeros stays so."""
    lengths = np.sqrt((rows * rows).sum(axis=1, keepdims=True))
    rows /= np.where(lengths > 0, lengths, np.float32(1))
    return rows
