"""What each word adds to the vector of a phrase or a text: rarer words add more, and unknown ones are guessed."""

import math
import threading
import zlib
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, compress, repeat
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gramvec.kernels.random import draw
from gramvec.kernels.rows import Rows, add_rows, scale_to_unit
from gramvec.modes import Normalization
from gramvec.vectors.contents import Matrix
from gramvec.vectors.guessing import QUICK, THOROUGH, Effort, Guesser
from gramvec.vectors.lookalikes import close_forms

PHRASE_SHARE = 0.1  # of its weight; a phrase's words count too
_COMMON = 3e-4  # a word with this share of the text has half the weight of a rare one
_NUMBER_MEANING, _NUMBER_IDENTITY = 0.6, 1.2
_SAMPLED_ROWS = 1000
_FORM_WORDS = 50_000


class Lookup(Protocol):
    """What is needed here of `Vectors`, which stands on this module."""

    tokens: list[str]
    matrix: Matrix
    counts: NDArray[np.int64] | None
    meta: dict[str, Any]

    @property
    def kinds(self) -> NDArray[np.str_]: ...
    @property
    def norms(self) -> Matrix: ...
    @property
    def index(self) -> dict[str, int]: ...
    @property
    def normalization(self) -> Normalization | None: ...
    def find(self, text: str) -> int | None: ...
    def tokenize(self, text: str) -> list[str]: ...


class Forms(NamedTuple):
    heads: NDArray[np.int32]  # the row that stands for each row in a text: that of the word's commonest form
    weights: Matrix  # by the frequency of all its forms


class Composer:
    def __init__(self, vectors: Lookup) -> None:
        self.vectors = vectors
        self.word_rows = np.flatnonzero(vectors.kinds == "word")
        self.frequencies = _frequencies(vectors)
        self.weights = self._weights_of(self.frequencies)
        self._lock = threading.Lock()
        self._guesser: Guesser | None = None

    def _weights_of(self, frequencies: NDArray[np.float64]) -> Matrix:
        common = max(_COMMON, float(np.median(self.frequencies)))  # in a tiny vocabulary, every word is common
        return ((common + self.frequencies.min()) / (common + frequencies)).astype(np.float32)

    @cached_property
    def forms(self) -> Forms:
        """Texts that differ only in "plays" and "playing" say much the same."""
        vectors, rows = self.vectors, self.word_rows[:_FORM_WORDS]
        words = [vectors.tokens[row] for row in rows.tolist()]
        own, other = close_forms(words, rows, vectors.matrix, vectors.norms).T
        heads = np.arange(len(vectors.tokens), dtype=np.int32)
        np.minimum.at(heads, own, other)
        pooled = self.frequencies + np.bincount(own, self.frequencies[other], len(heads))
        return Forms(heads[heads], self._weights_of(pooled))

    def guesses(self, words: Sequence[str], effort: Effort, threads: int = 1) -> Matrix:
        """A row of length 1 for each unknown word, or zeros if there is nothing to go on."""
        if not words:
            return np.zeros((0, self.vectors.matrix.shape[1]), np.float32)
        return self.guesser(threads).directions(words, effort, threads)

    def guesser(self, threads: int = 1) -> Guesser:
        """Built once, on first use."""
        with self._lock:
            if self._guesser is None:
                vectors = self.vectors
                self._guesser = Guesser(vectors.tokens, vectors.matrix, vectors.norms, self.word_rows, threads)
        return self._guesser

    def guess(self, texts: Sequence[str], threads: int) -> dict[str, Matrix]:
        """A vector for each word or phrase, as long as a rare word's, unless most of its weight cannot be guessed."""
        vectors = self.vectors
        tokenized = [vectors.tokenize(text.replace("_", " ")) for text in texts]
        tokens = list(chain.from_iterable(tokenized))
        owners, rows = np.repeat(np.arange(len(texts)), list(map(len, tokenized))), self.rows_of(tokens)
        is_known = rows >= 0
        known, places = rows[is_known], dict[str, int]()
        unknown = [places.setdefault(token, len(places)) for token in compress(tokens, (~is_known).tolist())]
        guessed = self.guesses(list(places), THOROUGH, threads)

        totals = np.zeros((len(texts), vectors.matrix.shape[1]), np.float32)
        add_rows(_links(owners[is_known], known), self.weights[known] / vectors.norms[known], vectors.matrix, totals)
        add_rows(_links(owners[~is_known], unknown), np.ones(len(unknown), np.float32), guessed, totals)
        votes = np.empty(len(tokens))  # what is found counts twice as much as what is missed
        votes[is_known], votes[~is_known] = 2 * self.weights[known], np.where(guessed.any(axis=1), 2, -1)[unknown]
        is_sound = totals.any(axis=1) & (np.bincount(owners, votes, len(texts)) >= 0)
        scale_to_unit(totals, 0.0)
        return dict(compress(zip(texts, totals * self.rare_length, strict=True), is_sound.tolist()))

    @cached_property
    def rare_length(self) -> np.float32:
        return np.float32(np.median(self.vectors.norms[-_SAMPLED_ROWS:]))

    def rows_of(self, words: Sequence[str]) -> NDArray[np.intp]:
        """-1 for an unknown word."""
        return np.fromiter(map(self.vectors.index.get, words, repeat(-1)), np.intp, len(words))

    def _are_numbers(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Numbers lie close together in any model, yet texts with different numbers say different things."""
        return np.char.isdigit(np.array(words, "U1")) & self._numbers_are_few

    @cached_property
    def number_rows(self) -> NDArray[np.bool_]:
        return self._are_numbers(self.vectors.tokens)

    @cached_property
    def _numbers_are_few(self) -> bool:
        """If not, they are names, such as those of products."""
        commonest = self.vectors.tokens[:_SAMPLED_ROWS]
        return 4 * sum(token[:1].isdigit() for token in commonest) < len(commonest)

    def contributions(self, words: Sequence[str], rows: NDArray[np.intp]) -> Matrix:
        """What each word adds to a text, given `rows_of` them. A number also gets a direction of its own."""
        vectors, dim = self.vectors, self.vectors.matrix.shape[1]
        is_number = self._are_numbers(words)
        is_guessed = (rows < 0) & ~is_number
        added = np.zeros((len(words), dim), np.float32)
        added[is_guessed] = self.guesses(list(compress(words, is_guessed.tolist())), QUICK)

        known = self.forms.heads[rows[rows >= 0]]
        weights = np.ones(len(words), np.float32)
        weights[rows >= 0] = self.forms.weights[known]
        meanings = np.where(is_number, np.float32(_NUMBER_MEANING), np.float32(1)) * weights
        added[rows >= 0] = vectors.matrix[known] * (meanings[rows >= 0] / vectors.norms[known])[:, None]

        bits = _random_bits(list(compress(words, is_number.tolist())), dim)
        steps = weights[is_number, None] * np.float32(2 * _NUMBER_IDENTITY / math.sqrt(dim))
        added[is_number] += (bits - np.float32(0.5)) * steps
        return added


def _links(targets: NDArray[np.intp], sources: ArrayLike) -> Rows:
    return np.column_stack([targets, sources]).astype(np.int32, order="C")


def _random_bits(words: list[str], count: int) -> NDArray[np.uint8]:
    """For each word, so many bits that only its spelling decides."""
    keys = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words))
    drawn = draw.py_func(keys[:, None], np.arange(-(-count // 64)))  # type: ignore[attr-defined]
    return np.unpackbits(drawn.view(np.uint8), axis=1, count=count)


def _frequencies(vectors: Lookup) -> NDArray[np.float64]:
    """Each token's share of the text. Without counts, Zipf's law gives it from the order of the rows."""
    if vectors.counts is not None and (words := vectors.counts[vectors.kinds == "word"].sum()):
        return vectors.counts / words
    shares = 1 / (np.arange(len(vectors.tokens)) + 2.7)
    return shares / shares.sum()
