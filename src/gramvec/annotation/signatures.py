"""Signatures: for each synset, the words that speak for it when they stand near, and by how much."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gramvec.annotation.wordnet import WordNet
from gramvec.kernels.maths import portable_log

WEIGHT_UNIT = 64  # weights are whole numbers, so that sums are exact; this is a weight of one
_WORD = re.compile("[a-z]+|\n")
_ROW_END = -1
# How much a word counts in the synset's own gloss, in a linked synset's, and among the lemmas two links away.
_OWN, _LINKED, _TWO_LINKS = 30, 10, 3
_COMMON = 4.0  # a word in over exp(-4) of all glosses is no evidence


class Signatures(NamedTuple):
    """Row i runs from starts[i] to starts[i + 1]."""

    starts: NDArray[np.int64]
    terms: NDArray[np.uint32]
    weights: NDArray[np.int16]
    chance: NDArray[np.float64]  # the weight that a random word of context would add, for each row


def definitions(wordnet: WordNet, synsets: list[int], tokens: list[str]) -> tuple[Signatures, NDArray[np.int64]]:
    """Lesk's signatures, and each token's term. As in NLTK, a definition is split at spaces and nothing else."""
    index = {token: term for term, token in enumerate(tokens)}
    rows = ([index[word] for word in wordnet.definition(synset).split() if word in index] for synset in synsets)
    matrix = _marked(_rows(rows), len(tokens))
    return _signatures(matrix, matrix.data, np.zeros(len(synsets))), np.arange(len(tokens))


def wide_glosses(wordnet: WordNet, synsets: list[int], tokens: list[str]) -> tuple[Signatures, NDArray[np.int64]]:
    """Signatures from lemmas, definitions and examples, of linked synsets too; and each token's term."""
    terms = _Terms(wordnet)
    everything = range(len(wordnet))
    names = terms.of(" ".join(wordnet.lemmas(synset)) for synset in everything)
    texts = terms.of(map(wordnet.full_gloss, everything))
    lemmas = _marked(names, len(terms.stems))
    glosses = lemmas.maximum(_marked(texts, len(terms.stems)))
    links = _marked(_rows([to for _, to, _ in wordnet.pointers(synset)] for synset in everything), len(wordnet))

    linked = links[synsets]
    mentions = _OWN * glosses[synsets] + linked @ (_LINKED * glosses + _TWO_LINKS * (links @ lemmas))
    spread = np.bincount(glosses.indices, minlength=len(terms.stems)) + 1
    rarity = np.maximum(portable_log(len(wordnet) / spread) - _COMMON, 0)
    weights = np.sqrt(mentions.data / _LINKED) * rarity[mentions.indices]

    rows = np.repeat(np.arange(len(synsets)), np.diff(mentions.indptr))
    # Dividing by the root of the length lets a well-linked synset keep part of its advantage.
    lengths = np.sqrt(np.sqrt(np.bincount(rows, weights * weights, len(synsets))))
    weights = np.rint(weights * WEIGHT_UNIT / np.maximum(lengths, 1)[rows])
    chance = np.bincount(rows, weights * spread[mentions.indices], len(synsets)) / spread.sum()
    return _signatures(mentions, weights, chance), np.array([terms.known(token) for token in tokens], np.int64)


class _Terms(dict[str, int]):
    """A number for each word; the forms of a noun or verb share one. Number 0 is for words in no gloss."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.stems = {"": 0}
        self["\n"] = _ROW_END

    def of(self, lines: Iterable[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, _WORD.findall("\n".join([*lines, ""]).lower())), np.int32)

    def known(self, token: str) -> int:
        return self.get(token) or self.stems.get(self._stem(token.lower()), 0)

    def __missing__(self, word: str) -> int:
        self[word] = self.stems.setdefault(self._stem(word), len(self.stems))
        return self[word]

    def _stem(self, word: str) -> str:
        verbs, nouns = self._wordnet.base_forms(word, "v"), self._wordnet.base_forms(word, "n")
        return min(verbs + [noun for noun in nouns if len(noun) > 2], key=len, default=word)  # "was" is not WA


def _rows(rows: Iterable[list[int]]) -> NDArray[np.int32]:
    return np.fromiter(chain.from_iterable((*row, _ROW_END) for row in rows), np.int32)


def _marked(rows: NDArray[np.int32], width: int) -> csr_array:
    """A matrix with a one in each listed column of each row."""
    ends, columns = np.flatnonzero(rows == _ROW_END), rows[rows != _ROW_END]
    starts = np.r_[0, ends - np.arange(len(ends))].astype(np.int32)
    matrix = csr_array((np.ones(len(columns), np.int32), columns, starts), shape=(len(ends), width))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _signatures(shape: csr_array, weights: NDArray[np.number], chance: NDArray[np.float64]) -> Signatures:
    kept = weights > 0
    starts = shape.indptr - np.searchsorted(np.flatnonzero(~kept), shape.indptr)
    return Signatures(starts, shape.indices[kept].astype(np.uint32), weights[kept].astype(np.int16), chance)
