"""A vector for each of some texts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from gramvec.errors import GramvecError
from gramvec.kernels.product import product
from gramvec.kernels.rows import add_rows, scale_to_unit
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.text.normalize import BREAK
from gramvec.vectors.contents import Matrix
from gramvec.vectors.contributions import PHRASE_SHARE, Composer
from gramvec.vectors.evening import evening_map
from gramvec.vectors.letter_runs import Numbers
from gramvec.vectors.phrase_trie import NO_KEY, NO_PHRASE, Ids, PhraseFinder
from gramvec.vectors.text_blocks import Block, BlockReader

_EVENED_ROWS = 20_000  # the commonest words, which are nearly all of any text
_ROWS_AT_ONCE = 8192
_TOKENS, _WEIGHT = 0, 1  # columns of a tally
_FEW_TEXTS, _FEW_CHARACTERS = 1000, 100_000
Item = TypeVar("Item")
Result = TypeVar("Result")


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
    for at, text in enumerate(listed):
        if not isinstance(text, str):
            raise GramvecError(f"text {at} is not a string: {text!r:.40}")
    return listed


class _Summed(NamedTuple):
    """For each stretch of a block."""

    texts: Numbers
    sums: Matrix
    tallies: Matrix  # its tokens, the weight of those that have a vector, and the weighted sum of their lengths


class Embedder:
    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self.vectors = vectors = composer.vectors
        self._heads, weights = composer.forms
        self._scales = weights / vectors.norms
        self._tallies = np.column_stack([np.zeros_like(self._scales), weights, weights * vectors.norms])
        self._guess_tally = np.array([0, 1, composer.rare_length], np.float32)
        kept = [(words, " ".join(filter(None, words))) for words in vectors.meta.get("phrases", {}).get("kept", ())]
        kept_rows = [(words, vectors.index[phrase]) for words, phrase in kept if phrase in vectors.index]
        self._phrases = PhraseFinder(kept_rows, self._known_phrases())

    def _known_phrases(self) -> Iterator[tuple[list[str], int]]:
        """Those of outside vectors match in any case."""
        for row in np.flatnonzero(self.vectors.kinds == "phrase").tolist():
            words = self._words_of(row)
            if BREAK not in words:
                yield (words if self.vectors.normalization else [word.lower() for word in words]), row

    def _words_of(self, row: int) -> list[str]:
        token = self.vectors.tokens[row]
        return (token if self.vectors.normalization else token.replace("_", " ")).split(" ")

    @cached_property
    def _evening(self) -> Matrix:
        rows = self._composer.word_rows[:_EVENED_ROWS]
        weights = self._composer.frequencies[rows] * self._scales[rows].astype(float) ** 2
        return evening_map(self.vectors.matrix, rows, weights)

    def embed(self, texts: list[str], plain: bool, threads: int) -> Matrix:
        """Each is as long as its words are on average. A text with nothing to go on gets zeros, and a warning."""
        reader = BlockReader(self.vectors, self._phrases.keys, (lambda _: False) if plain else self._composer.is_number)
        if len(texts) < _FEW_TEXTS and sum(map(len, texts)) < _FEW_CHARACTERS:
            threads = 1  # starting another would take longer
        if plain:
            summed = _mapped(self._plain_sums, reader.blocks(texts), threads)
        else:
            with_others = _gathered(_mapped(self._with_new_others, reader.blocks(texts), threads))
            summed = _mapped(partial(self._weighted_sums, self._evening), with_others, threads)
        sums = np.zeros((len(texts), self.vectors.matrix.shape[1]), np.float32)
        tallies = np.zeros((len(texts), 3), np.float32)
        for owners, *of_block in summed:
            for part, whole in zip(of_block, (sums, tallies), strict=True):
                _add(owners, np.arange(len(owners)), np.ones(len(owners), np.float32), part, whole)
        tokens, weights, lengths = tallies.T

        def finish(first: int) -> None:
            part = slice(first, first + _ROWS_AT_ONCE)
            if plain:
                sums[part] /= np.maximum(weights[part], 1)[:, None]
            else:
                scale_to_unit(sums[part], 0.0)
                sums[part] *= (lengths[part] / np.maximum(weights[part], np.float32(1e-30)))[:, None]

        list(_mapped(finish, range(0, len(texts), _ROWS_AT_ONCE), threads))
        has_vector = weights > 0
        for at, row in self._single_tokens(texts, tokens):
            sums[at] = self.vectors.matrix[row]
            has_vector[at] = True
        if len(empty := np.flatnonzero(~has_vector)):
            message = "%d of %d texts have no known word and get zeros; the first is %.60r"
            log.warning(message, len(empty), len(texts), texts[empty[0]])
        return sums

    def _single_tokens(self, texts: list[str], token_counts: Matrix) -> Iterator[tuple[int, int]]:
        """The place and the row of each text that is one known token, whose own vector it gets."""
        index = self.vectors.index
        is_single = token_counts == 1
        if self.vectors.normalization is None:  # with keys that no rule for words would give, such as /c/en/tea
            is_single |= np.fromiter(map(index.__contains__, texts), bool, len(texts))
        for at in np.flatnonzero(is_single).tolist():
            tokens = [texts[at]] if texts[at] in index else self.vectors.tokenize(texts[at])
            if tokens and tokens[0] in index:
                yield at, index[tokens[0]]

    def _tokens(self, block: Block) -> tuple[Ids, Ids, Ids]:
        """For each word: its stretch, its number, and what `PhraseFinder.find` says of it."""
        stretches, numbers, keys = block.words()
        if (break_key := self._phrases.keys.get(BREAK, NO_KEY)) != NO_KEY:  # a kept phrase has one for any punctuation
            single = (keys != break_key) | (np.diff(keys, prepend=NO_KEY) != 0)
            stretches, numbers, keys = stretches[single], numbers[single], keys[single]
        return stretches, numbers, self._phrases.find(keys)

    def _plain_sums(self, block: Block) -> _Summed:
        stretches, numbers, phrases = self._tokens(block)
        rows = np.where(phrases == NO_PHRASE, numbers, phrases)
        known = (rows >= 0) & (rows < len(self.vectors.tokens))
        sums = np.zeros((len(block.texts), self.vectors.matrix.shape[1]), np.float32)
        _add(stretches[known], rows[known], np.ones(np.count_nonzero(known), np.float32), self.vectors.matrix, sums)
        tallies = np.zeros((len(sums), 3), np.float32)
        tallies[:, _TOKENS] = np.bincount(stretches[rows >= 0], minlength=len(sums))
        tallies[:, _WEIGHT] = np.bincount(stretches[known], minlength=len(sums))
        return _Summed(block.texts, sums, tallies)

    def _with_new_others(self, block: Block) -> tuple[Block, Matrix]:
        return block, self._composer.contributions(block.new_others)

    def _weighted_sums(self, evening: Matrix, task: tuple[Block, Matrix]) -> _Summed:
        block, other_rows = task
        matrix = self.vectors.matrix
        stretches, numbers, phrases = self._tokens(block)
        sums = np.zeros((len(block.texts), matrix.shape[1]), np.float32)
        known = np.flatnonzero((numbers >= 0) & (numbers < len(matrix)))
        owners, rows = stretches[known], self._heads[numbers[known]]
        _add(owners, rows, self._scales[rows], matrix, sums)
        starts = np.flatnonzero(phrases >= 0)
        _add(stretches[starts], phrases[starts], PHRASE_SHARE * self._scales[phrases[starts]], matrix, sums)

        others = np.flatnonzero(numbers >= len(matrix))
        _add(stretches[others], numbers[others] - len(matrix), np.ones(len(others), np.float32), other_rows, sums)

        tallies = np.zeros((len(sums), 3), np.float32)
        _add(owners, rows, np.ones(len(rows), np.float32), self._tallies, tallies)
        distinct, places = np.unique(numbers[others] - len(matrix), return_inverse=True)
        used = others[np.count_nonzero(other_rows[distinct], axis=1)[places] > 0]
        tallies += np.bincount(stretches[used], minlength=len(sums))[:, None] * self._guess_tally
        is_token = (phrases >= 0) | ((phrases == NO_PHRASE) & (numbers >= 0))
        tallies[:, _TOKENS] = np.bincount(stretches[is_token], minlength=len(sums))
        return _Summed(block.texts, np.ascontiguousarray(product(sums, evening)), tallies)

    def fill_token_rows(self, rows: list[int], out: Matrix) -> None:
        """Write what each of these tokens adds to a text. A phrase's row holds its words too."""
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            out[first : first + _ROWS_AT_ONCE] = self._token_rows(rows[first : first + _ROWS_AT_ONCE])

    def _token_rows(self, rows: list[int]) -> Matrix:
        vectors = self.vectors
        is_phrase = vectors.kinds[rows] == "phrase"
        sums = vectors.matrix[rows] * (PHRASE_SHARE * self._scales[rows] * is_phrase)[:, None]
        words = [
            self._words_of(row) if phrase else [vectors.tokens[row]]
            for row, phrase in zip(rows, is_phrase, strict=True)
        ]
        added = self._composer.contributions([word for some in words for word in some])
        owners = np.repeat(np.arange(len(rows)), [len(some) for some in words])
        _add(owners, np.arange(len(added)), np.ones(len(added), np.float32), added, sums)
        return product(sums, self._evening)


def _mapped(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    return in_order(work, items, threads) if threads > 1 else map(work, items)


def _gathered(blocks: Iterable[tuple[Block, Matrix]]) -> Iterator[tuple[Block, Matrix]]:
    """Each block with the rows of all its other words, in place of those that are new to it."""
    for block, new in blocks:
        end = block.first_new + len(new)
        if block.first_new == 0:
            rows = new
        else:
            if end > len(rows):
                earlier, rows = rows, np.empty((end + end // 2, new.shape[1]), np.float32)
                rows[: block.first_new] = earlier[: block.first_new]
            rows[block.first_new : end] = new
        yield block, rows


def _add(targets: Numbers | Ids, sources: Numbers | Ids, weights: Matrix, source: Matrix, target: Matrix) -> None:
    """Add each weight times a row of `source` to a row of `target`, in order."""
    links = np.empty((len(targets), 2), np.int32)
    links[:, 0], links[:, 1] = targets, sources
    add_rows(links, weights, source, target)
