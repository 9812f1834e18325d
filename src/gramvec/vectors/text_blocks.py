"""Many texts as blocks of numbers. Only the distinct pieces between spaces are normalised and looked up."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import kernel
from gramvec.modes import UNICODE_MODES
from gramvec.text.intern import Interner
from gramvec.text.marks import END, PUNCTUATION
from gramvec.text.normalize import BREAK, as_pieces, words_of_pieces
from gramvec.vectors.contributions import Lookup
from gramvec.vectors.letter_runs import Numbers
from gramvec.vectors.phrase_trie import NO_KEY, Ids

NO_WORD, STRETCH_END = -1, -2
_PIECE_END, _UNKNOWN = -3, -4
_MARKS = {BREAK: NO_WORD, "\n": _PIECE_END}
_STRETCH = 2**15  # characters; a longer text is cut at punctuation, which no phrase crosses
_CUTS = re.compile(r"[,;!?]\s|[a-z]{2}\.\s|[\u3001\u3002\uff0c]"), re.compile(r"\s")
_BLOCK_CHARACTERS, _BLOCK_STRETCHES = 2**21, 2**13
_REMEMBERED_PIECES = 2**20
_LINE_END = PUNCTUATION - 1  # within a stretch, where it is a mere space


class _Table(NamedTuple):
    """The words of each piece, from id _LINE_END on."""

    spans: Ids  # for each piece, its first place in `words` and its end
    words: Ids  # for each word, its number and its key


class Block(NamedTuple):
    """Stretches of text. A word's number is its row, or past the last row its place in `others`."""

    texts: Numbers  # which text each stretch is from
    pieces: Ids
    table: _Table
    others: list[str]

    def words(self) -> tuple[Ids, Ids]:
        """For each word, break and end of a stretch: its number, and its key among the words of phrases."""
        numbers, keys = np.empty((2, _count_words(self.pieces, self.table)), np.int32)
        _expand(self.pieces, self.table, numbers, keys)
        return numbers, keys


@kernel
def _count_words(pieces: Ids, table: _Table) -> int:
    count = 0
    for piece in pieces:
        row = np.uint64(piece - _LINE_END)
        count += table.spans[row, 1] - table.spans[row, 0]
    return count


@kernel
def _expand(pieces: Ids, table: _Table, numbers: Ids, keys: Ids) -> None:
    made = np.uint64(0)
    for piece in pieces:
        row = np.uint64(piece - _LINE_END)
        at = np.uint64(table.spans[row, 0])
        while at < np.uint64(table.spans[row, 1]):
            numbers[made], keys[made] = table.words[at, 0], table.words[at, 1]
            at += np.uint64(1)
            made += np.uint64(1)


class BlockReader:
    """The word of a row that `is_apart` is listed with the unknown ones."""

    def __init__(self, vectors: Lookup, phrase_keys: dict[str, int], is_apart: NDArray[np.bool_]) -> None:
        self._vectors, self._phrase_keys, self._is_apart = vectors, phrase_keys, is_apart
        self._is_outside = vectors.normalization is None
        self._mode = vectors.normalization or "cased"
        self._forget()

    def _forget(self) -> None:
        self._pieces = Interner(self._mode)
        self._others: list[str] = []
        spans = [[0, 0], [0, 1], [1, 2]]  # of _LINE_END, PUNCTUATION and END
        words = [[NO_WORD, self._phrase_keys.get(BREAK, NO_KEY)], [STRETCH_END, NO_KEY]]
        self._table = _Table(np.array(spans, np.int32), np.array(words, np.int32))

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
        if self._pieces.size > _REMEMBERED_PIECES:
            self._forget()
        known_pieces = self._pieces.size
        encoded = [*map(str.encode, stretches, repeat("utf-8"), repeat("replace")), b""]
        ids = self._pieces.add(as_pieces(b"\n".join(encoded), self._mode))
        if len(ends := np.flatnonzero(ids == END)) > len(stretches):
            lines = np.fromiter(map(str.count, stretches, repeat("\n")), np.intp, len(stretches)) + 1
            ids[ends] = _LINE_END
            ids[ends[np.cumsum(lines) - 1]] = END
        self._learn(self._pieces.spelling(known_pieces).split(b"\n")[:-1])
        return Block(np.array(owners), ids, self._table, self._others)

    def _learn(self, pieces: list[bytes]) -> None:
        """Add pieces to a new table, since other threads may be reading the old one."""
        in_ascii = np.fromiter(map(bytes.isascii, pieces), bool, len(pieces))  # apart, since ASCII has a faster path
        words = self._words(list(compress(pieces, in_ascii.tolist())))
        words += self._words(list(compress(pieces, (~in_ascii).tolist())))
        numbers = np.fromiter(map(_MARKS.get, words, repeat(_UNKNOWN)), np.int32, len(words))
        keys = np.full(len(words), self._phrase_keys.get(BREAK, NO_KEY), np.int32)
        is_word = numbers == _UNKNOWN
        words = list(compress(words, is_word.tolist()))
        numbers[is_word] = self._numbers_of(words)
        spellings = map(str.lower, words) if self._is_outside else words
        keys[is_word] = np.fromiter(map(self._phrase_keys.get, spellings, repeat(NO_KEY)), np.int32, len(words))

        old, is_kept = self._table, numbers != _PIECE_END
        bounds = len(old.words) + np.append(0, np.cumsum(is_kept)[~is_kept])
        spans = np.empty((len(pieces), 2), np.int32)
        spans[np.argsort(~in_ascii, kind="stable")] = np.column_stack([bounds[:-1], bounds[1:]])
        new_words = np.column_stack([numbers[is_kept], keys[is_kept]])
        self._table = _Table(np.concatenate([old.spans, spans]), np.concatenate([old.words, new_words]))

    def _numbers_of(self, words: list[str]) -> Ids:
        vectors = self._vectors
        if self._is_outside:
            words = [word if (row := vectors.find(word)) is None else vectors.tokens[row] for word in words]
        numbers = np.fromiter(map(vectors.index.get, words, repeat(_UNKNOWN)), np.int32, len(words))
        is_other = numbers == _UNKNOWN
        is_other[~is_other] = self._is_apart[numbers[~is_other]]
        numbers[is_other] = len(vectors.tokens) + len(self._others) + np.arange(np.count_nonzero(is_other))
        self._others += compress(words, is_other.tolist())
        return numbers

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
