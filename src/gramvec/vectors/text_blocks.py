"""Many texts as blocks of numbers. Only the distinct pieces between spaces are normalised and looked up."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from gramvec.kernels.jit import kernel
from gramvec.modes import UNICODE_MODES
from gramvec.text.intern import Interner
from gramvec.text.marks import END, PUNCTUATION
from gramvec.text.normalize import BREAK, as_pieces, words_of_pieces
from gramvec.vectors.contributions import Lookup
from gramvec.vectors.letter_runs import Numbers
from gramvec.vectors.phrase_trie import NO_KEY, Ids

NO_WORD = -1
_PIECE_END = -2
_STRETCH = 2**15  # characters; a longer text is cut at punctuation, which no phrase crosses
_CUTS = re.compile(r"[,;!?]\s|[a-z]{2}\.\s|[\u3001\u3002\uff0c]"), re.compile(r"\s")
_BLOCK_CHARACTERS, _BLOCK_STRETCHES = 2**20, 2**12
_REMEMBERED_PIECES = 2**20
_REMEMBERED_OTHERS = 2**16  # each takes a vector
_LINE_END = PUNCTUATION - 1  # within a stretch, where it is a mere space


class _Table(NamedTuple):
    """The words of each piece, from id _LINE_END on. PUNCTUATION and the END of a stretch have one break each."""

    starts: Numbers
    lengths: Numbers
    numbers: Ids
    keys: Ids


class Block(NamedTuple):
    """Stretches of text. A word's number is its row, or past the last row its place among the other words."""

    texts: Numbers  # which text each stretch is from
    pieces: Ids
    table: _Table
    first_new: int  # the place of the other words that this block is the first to have; from 0, they start afresh
    new_others: list[str]

    def words(self) -> tuple[Ids, Ids, Ids]:
        """For each word or break: its stretch, its number, and its key among the words of phrases."""
        size = _count_words(self.pieces, self.table)
        stretches, numbers, keys = np.empty((3, size), np.int32)
        _expand(self.pieces, self.table, stretches, numbers, keys)
        return stretches, numbers, keys


@kernel
def _count_words(pieces: Ids, table: _Table) -> int:
    count = 0
    for piece in pieces:
        count += table.lengths[piece - _LINE_END]
    return count


@kernel
def _expand(pieces: Ids, table: _Table, stretches: Ids, numbers: Ids, keys: Ids) -> None:
    made = stretch = 0
    for piece in pieces:
        start = table.starts[piece - _LINE_END]
        for at in range(start, start + table.lengths[piece - _LINE_END]):
            stretches[made] = stretch
            numbers[made] = table.numbers[at]
            keys[made] = table.keys[at]
            made += 1
        stretch += piece == END


class _WordNumbers(dict[str, int]):
    def __init__(self, vectors: Lookup, is_apart: Callable[[str], bool]) -> None:
        super().__init__({BREAK: NO_WORD, "\n": _PIECE_END})
        self._size, self._is_apart = len(vectors.tokens), is_apart
        self._find = vectors.find if vectors.normalization is None else vectors.index.get
        self.others: list[str] = []

    def __missing__(self, word: str) -> int:
        if (number := self._find(word)) is None or self._is_apart(word):
            number = self._size + len(self.others)
            self.others.append(word)
        self[word] = number
        return number


class BlockReader:
    """A word that `is_apart` is listed with the unknown ones."""

    def __init__(self, vectors: Lookup, phrase_keys: dict[str, int], is_apart: Callable[[str], bool]) -> None:
        self._vectors, self._phrase_keys, self._is_apart = vectors, phrase_keys, is_apart
        self._is_outside = vectors.normalization is None
        self._mode = vectors.normalization or "cased"
        self._forget()

    def _forget(self) -> None:
        self._pieces = Interner(self._mode)
        self._numbers = _WordNumbers(self._vectors, self._is_apart)
        no_word = np.array([NO_WORD], np.int32)
        break_keys = np.array([self._phrase_keys.get(BREAK, NO_KEY), NO_KEY], np.int32)
        self._table = _Table(np.array([0, 0, 1]), np.array([0, 1, 1]), no_word.repeat(2), break_keys)

    def blocks(self, texts: Sequence[str]) -> Iterator[Block]:
        owners: list[int] = []
        stretches: list[str] = []
        size = 0
        for owner, text in enumerate(texts):
            for stretch in (text,) if len(text) <= _STRETCH else _stretches(text):
                owners.append(owner)
                stretches.append(stretch)
                size += len(stretch)
                if size >= _BLOCK_CHARACTERS or len(owners) >= _BLOCK_STRETCHES:
                    yield self._block(owners, stretches)
                    owners, stretches = [], []
                    size = 0
        if owners:
            yield self._block(owners, stretches)

    def _block(self, owners: list[int], stretches: list[str]) -> Block:
        if self._pieces.size > _REMEMBERED_PIECES or len(self._numbers.others) > _REMEMBERED_OTHERS:
            self._forget()
        known_pieces, known_others = self._pieces.size, len(self._numbers.others)
        ids = self._pieces.add(as_pieces("\n".join([*stretches, ""]).encode(errors="replace"), self._mode))
        if len(ends := np.flatnonzero(ids == END)) > len(stretches):
            ids[ends] = _LINE_END
            ids[ends[np.cumsum([stretch.count("\n") + 1 for stretch in stretches]) - 1]] = END
        self._learn(self._pieces.spelling(known_pieces).split(b"\n")[:-1])
        return Block(np.array(owners), ids, self._table, known_others, self._numbers.others[known_others:])

    def _learn(self, pieces: list[bytes]) -> None:
        """Add pieces to a new table, since other threads may be reading the old one."""
        in_ascii = np.fromiter(map(bytes.isascii, pieces), bool, len(pieces))  # apart, since ASCII has a faster path
        words = [
            word for chosen in (in_ascii, ~in_ascii) for word in self._words(list(compress(pieces, chosen.tolist())))
        ]
        numbers = np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
        spellings = map(str.lower, words) if self._is_outside else words
        keys = np.fromiter(map(self._phrase_keys.get, spellings, repeat(NO_KEY)), np.int32, len(words))

        ends = np.flatnonzero(numbers == _PIECE_END)
        lengths = np.diff(ends, prepend=-1) - 1
        places = np.argsort(np.argsort(~in_ascii, kind="stable"))
        old = self._table
        self._table = _Table(
            np.append(old.starts, (len(old.numbers) + ends - lengths)[places]),
            np.append(old.lengths, lengths[places]),
            np.append(old.numbers, numbers),
            np.append(old.keys, keys),
        )

    def _words(self, pieces: list[bytes]) -> list[str]:
        """The words and breaks of each piece, and then a line end."""
        if self._mode == "none":
            return [word for piece in pieces for word in (piece.decode(), "\n")]
        text = b"\n".join([*pieces, b""]).decode()
        words = words_of_pieces(text, self._mode, line_ends=True)
        if "_" in text and self._mode.startswith(UNICODE_MODES) and not self._is_outside:
            for at in reversed([at for at, word in enumerate(words) if "_" in word]):
                if words[at].replace("_", " ") in self._vectors.index:  # new_york is the phrase "new york"
                    words[at : at + 1] = BREAK, *words[at].split("_"), BREAK
        return words


def _stretches(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _STRETCH:
        cuts = (cut.search(text, start + _STRETCH // 2, start + _STRETCH) for cut in _CUTS)
        end = next((cut.end() for cut in cuts if cut), start + _STRETCH)
        yield text[start:end]
        start = end
    yield text[start:]
