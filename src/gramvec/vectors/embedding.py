"""A vector for each of some texts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import repeat
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.kernels.product import product
from gramvec.kernels.rows import add_rows, scale_to_unit
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.text.normalize import BREAK
from gramvec.vectors.contents import Matrix
from gramvec.vectors.contributions import PHRASE_SHARE, Composer
from gramvec.vectors.evening import evening_map
from gramvec.vectors.flat_rows import flat
from gramvec.vectors.letter_runs import Numbers
from gramvec.vectors.phrase_trie import NO_KEY, Patterns, PhraseFinder
from gramvec.vectors.text_blocks import Block, BlockReader
from gramvec.vectors.text_sums import LENGTHS, OWN_ROW, TOKENS, WEIGHT, Sums, Terms, sums_of

_EVENED_ROWS = 20_000  # the commonest words, which are nearly all of any text
_ROWS_AT_ONCE = 1024
_FEW_TEXTS, _FEW_CHARACTERS = 1000, 100_000


def as_texts(texts: Iterable[str]) -> list[str]:
    """Refuses what would be iterated as something other than its texts: a table gives its column names."""
    if isinstance(texts, Mapping):
        raise GramvecError("texts are a list, not a dict; pass its .values() or its .keys()")
    if hasattr(texts, "columns"):
        raise GramvecError(f"texts are a list or one column, not a {type(texts).__name__}; pass table['text']")
    if isinstance(texts, set | frozenset):
        raise GramvecError("a set has no fixed order, so its rows could not be told apart; pass sorted(texts)")
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise GramvecError(f"texts are a string or a list of strings, not {type(texts).__name__}")
    listed = list(texts)
    if not all(are_strings := list(map(isinstance, listed, repeat(str)))):
        at = are_strings.index(False)
        raise GramvecError(f"text {at} is not a string: {listed[at]!r:.40}")
    return listed


class Embedder:
    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self.vectors = vectors = composer.vectors
        self._is_outside = vectors.normalization is None
        self._is_phrase = vectors.kinds == "phrase"

    @cached_property
    def _phrases(self) -> PhraseFinder:
        return PhraseFinder(self._kept_phrases(), self._known_phrases())

    def _kept_phrases(self) -> Patterns:
        phrases = Patterns([], [], [])
        for words in self.vectors.meta.get("phrases", {}).get("kept", ()):
            if (row := self.vectors.index.get(" ".join(filter(None, words)))) is not None:
                phrases.words.extend(words)
                phrases.lengths.append(len(words))
                phrases.rows.append(row)
        return phrases

    def _known_phrases(self) -> Patterns:
        """Those of outside vectors match in any case. A space too many would be taken for a break."""
        spelled = {row: self._spaced(row) for row in np.flatnonzero(self._is_phrase).tolist()}
        spelled = {row: phrase for row, phrase in spelled.items() if "  " not in f" {phrase} "}
        text = " ".join(spelled.values())
        words = (text.lower() if self._is_outside else text).split(" ") if spelled else []
        return Patterns(words, [phrase.count(" ") + 1 for phrase in spelled.values()], list(spelled))

    def _spaced(self, row: int) -> str:
        token = self.vectors.tokens[row]
        return token.replace("_", " ") if self._is_outside else token

    @cached_property
    def _plain_terms(self) -> Terms:
        rows = np.arange(len(self.vectors.tokens), dtype=np.int32)
        return Terms(flat(self.vectors.matrix), rows, np.ones((len(rows), 3), np.float32), rows)

    @cached_property
    def _weighted_terms(self) -> Terms:
        """A word gives way to its commonest form. A phrase adds little, and leaves the text's length to its words."""
        heads, weights = self._composer.forms
        weights, norms = weights[heads], self.vectors.norms[heads]
        facts = np.column_stack([weights / norms, weights, weights * norms])
        facts[self._is_phrase] *= np.array([PHRASE_SHARE, 0, 0], np.float32)
        return Terms(flat(self.vectors.matrix), heads, facts, np.arange(len(heads), dtype=np.int32))

    @cached_property
    def _evening(self) -> Matrix:
        rows = self._composer.word_rows[:_EVENED_ROWS]
        scales = self._composer.forms.weights[rows] / self.vectors.norms[rows]
        return evening_map(self.vectors.matrix, rows, self._composer.frequencies[rows] * scales.astype(float) ** 2)

    def embed(self, texts: list[str], plain: bool, threads: int) -> Matrix:
        """Each is as long as its words are on average. A text with nothing to go on gets zeros, and a warning."""
        if len(texts) < _FEW_TEXTS and sum(map(len, texts)) < _FEW_CHARACTERS:
            threads = 1  # starting another would take longer
        if threads > 1 and not plain:  # a first call builds these, and can do so side by side
            list(in_order(call, [lambda: self._composer.guesser(), lambda: (self._evening, self._phrases)], threads))
        is_apart = np.zeros(len(self.vectors.tokens), bool) if plain else self._composer.number_rows
        blocks = BlockReader(self.vectors, self._phrases.keys, is_apart).blocks(texts)
        known = self._plain_terms if plain else self._weighted_terms
        sums = np.zeros((len(texts), self.vectors.matrix.shape[1]), np.float32)
        tallies = np.zeros((len(texts), 4))
        for owners, of_block in _mapped(lambda block: (block.texts, self._sums(block, known, plain)), blocks, threads):
            _add(owners, of_block.rows, sums)
            _add(owners, of_block.tallies, tallies)

        evening = None if plain else self._evening
        divisors = np.where(tallies[:, WEIGHT] > 0, tallies[:, WEIGHT], 1)

        def finish(first: int) -> None:
            part = slice(first, first + _ROWS_AT_ONCE)
            if evening is None:
                sums[part] /= divisors[part, None].astype(np.float32)
            else:
                scale_to_unit(evened := product(sums[part], evening), 0.0)
                lengths = (tallies[part, LENGTHS] / divisors[part]).astype(np.float32)
                np.multiply(evened, lengths[:, None], out=sums[part])

        list(_mapped(finish, range(0, len(texts), _ROWS_AT_ONCE), threads))
        own_rows = self._own_rows(texts, tallies)
        for first in range(0, len(single := np.flatnonzero(own_rows >= 0)), _ROWS_AT_ONCE):
            some = single[first : first + _ROWS_AT_ONCE]
            sums[some] = self.vectors.matrix[own_rows[some]]
        if len(empty := np.flatnonzero((tallies[:, WEIGHT] == 0) & (own_rows < 0))):
            message = "%d of %d texts have no known word and get zeros; the first is %.60r"
            log.warning(message, len(empty), len(texts), texts[empty[0]])
        return sums

    def _own_rows(self, texts: list[str], tallies: NDArray[np.float64]) -> Numbers:
        """The row of each text that is one known token, whose own vector it gets; -1 for the others."""
        rows = np.where(tallies[:, TOKENS] == 1, tallies[:, OWN_ROW], -1).astype(np.intp)
        if self._is_outside:  # with keys that no rule for words would give, such as /c/en/tea
            exact = self._composer.rows_of(texts)
            rows[exact >= 0] = exact[exact >= 0]
        return rows

    def _sums(self, block: Block, known: Terms, plain: bool) -> Sums:
        numbers, keys = block.words()
        if (break_key := self._phrases.keys.get(BREAK, NO_KEY)) != NO_KEY:  # a kept phrase has one for any punctuation
            single = (keys != break_key) | (np.diff(keys, prepend=NO_KEY) != 0)
            numbers, keys = numbers[single], keys[single]
        size, dim = self.vectors.matrix.shape
        other_places = np.flatnonzero(numbers >= size)
        distinct, renumbered = np.unique(numbers[other_places] - size, return_inverse=True)
        numbers[other_places] = size + renumbered
        others = self._other_terms(list(map(block.others.__getitem__, distinct.tolist())), plain)
        return sums_of(numbers, self._phrases.find(keys), known, others, not plain, (len(block.texts), dim))

    def _other_terms(self, words: list[str], plain: bool) -> Terms:
        """Of unknown words and of numbers."""
        rows = self._composer.rows_of(words)
        added = np.zeros((len(words), 0), np.float32) if plain else self._composer.contributions(words, rows)
        facts = np.zeros((len(words), 3), np.float32)
        facts[added.any(axis=1)] = 1, 1, self._composer.rare_length
        return Terms(flat(added), np.arange(len(words), dtype=np.int32), facts, rows.astype(np.int32))

    def fill_token_rows(self, rows: list[int], out: Matrix) -> None:
        """Write what each of these tokens adds to a text. A phrase's row holds its words too."""
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            out[first : first + _ROWS_AT_ONCE] = self._token_rows(rows[first : first + _ROWS_AT_ONCE])

    def _token_rows(self, rows: list[int]) -> Matrix:
        vectors = self.vectors
        is_phrase = self._is_phrase[rows]
        sums = vectors.matrix[rows] * (self._weighted_terms.facts[rows, 0] * is_phrase)[:, None]
        words = [
            self._spaced(row).split(" ") if phrase else [vectors.tokens[row]]
            for row, phrase in zip(rows, is_phrase, strict=True)
        ]
        owners = np.repeat(np.arange(len(rows)), [len(some) for some in words])
        all_words = [word for some in words for word in some]
        _add(owners, self._composer.contributions(all_words, self._composer.rows_of(all_words)), sums)
        return product(sums, self._evening)


def _mapped[Item, Result](work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    return in_order(work, items, threads) if threads > 1 else map(work, items)


def _add(owners: Numbers, rows: NDArray[Any], sums: NDArray[Any]) -> None:
    """Add each row to its owner's sum, in order."""
    links = np.column_stack([owners, np.arange(len(owners))]).astype(np.int32)
    add_rows(links, np.ones(len(links), np.float32), rows, sums)
