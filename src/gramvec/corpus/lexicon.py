"""The distinct pieces of a whole corpus, and the words that each stands for. Only these are ever normalised."""

import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, PUNCTUATION, Ids
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order
from gramvec.modes import UNICODE_MODES, Normalization, mode_and_language
from gramvec.text.folding import DOTLESS_I
from gramvec.text.intern import Interner, chosen_lines
from gramvec.text.normalize import TOKEN_SPACE, words_of_pieces

Counts = NDArray[np.int64]
_BREAK_MARK = "."  # no normalised word is spelled so
_SMALL_ACCENTED = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
# Most pieces of English that are not ASCII hold only these marks, which come to the same as plain ones.
_TYPOGRAPHY = {"\u00a0": b" ", "\u2019": b"'"} | dict.fromkeys("\u2013\u2014\u201c\u201d\u2212", b"!")
_HYPHEN, _NEWLINE = b"-\n"
_FINAL, _ASCII, _OTHER = range(3)  # a piece is a word as it stands, or takes the fast path, or the slow one


def _final_bytes(mode: Normalization) -> NDArray[np.bool_]:
    """A piece of only these bytes is a word as it stands. No other character is made of the accented ones' bytes."""
    final = string.ascii_letters + string.digits * (mode != "letters") + _SMALL_ACCENTED
    if mode.startswith(UNICODE_MODES):
        final += "-"
    if mode_and_language(mode)[1] in DOTLESS_I:
        final = final.replace("I", "")  # which the interner left as it was
    return np.isin(np.arange(256), list(final.encode()))


@kernel
def _sort_pieces(spelling: NDArray[np.uint8], final_bytes: NDArray[np.bool_], kinds: NDArray[np.uint8]) -> None:
    """Fill in the kind of each line's piece."""
    piece, is_final, is_ascii = 0, True, True
    for at in range(len(spelling)):
        byte = spelling[at]
        if byte == _NEWLINE:
            kinds[piece] = _FINAL if is_final else _ASCII if is_ascii else _OTHER
            piece, is_final, is_ascii = piece + 1, True, True
        else:
            is_final &= final_bytes[byte] and not (byte == _HYPHEN and spelling[at - 1] == _HYPHEN)
            is_ascii &= byte < 128


class Ranked(NamedTuple):
    spelling: bytes  # the words, commonest first, one a line
    counts: Counts
    expansions: Ids  # for each piece: its words, as places among those, its breaks, and END
    starts: NDArray[np.int64]  # of each piece's expansion


class Lexicon:
    def __init__(self, mode: Normalization) -> None:
        self._mode = mode
        self._final_bytes = _final_bytes(mode)
        self._pieces = Interner()
        self._words = self._pieces if mode == "none" else Interner()
        self._break = None if mode == "none" else self._words.add(_BREAK_MARK.encode())[0]
        self._expansions: list[Ids] = []
        self._expanded = 0  # pieces
        self.sizes: Ids = np.zeros(0, np.int32)  # words in each piece

    def __len__(self) -> int:
        return self._pieces.size

    @property
    def peak_bytes(self) -> int:
        """The most memory that it would take to grow once more, or to be ranked."""
        return self._pieces.peak_bytes + self._words.peak_bytes // 3 + 64 * len(self)

    def add(self, spellings: Iterable[bytes], ahead: bool) -> Iterator[Ids]:
        """The corpus-wide ids of each run of pieces. With `ahead`, a second thread normalises the next few runs."""

        def normalized(run: tuple[Ids, bytes]) -> tuple[Ids, bytes]:
            return run[0], self._normalized(run[1])

        runs = map(self._numbered, spellings)
        for ids, lines in in_order(normalized, runs, 1) if ahead else map(normalized, runs):
            self._add_words(lines)
            yield ids

    def _numbered(self, spelling: bytes) -> tuple[Ids, bytes]:
        """The ids of some pieces, and those that are new."""
        known = len(self)
        return self._pieces.add(spelling)[::2].copy(), self._pieces.spelling(known)

    def _add_words(self, lines: bytes) -> None:
        expansion = self._words.add(lines)
        expansion[expansion == self._break] = PUNCTUATION
        self._expansions.append(expansion.copy())
        sizes = np.diff(np.cumsum(expansion >= 0)[expansion == END], prepend=0)
        if len(self) > len(self.sizes):
            self.sizes = np.pad(self.sizes, (0, len(self)))
        self.sizes[self._expanded : self._expanded + len(sizes)] = sizes
        self._expanded += len(sizes)

    def _normalized(self, spelling: bytes) -> bytes:
        """A line of words for each line's piece. Each kind of piece goes its own way, all at once."""
        if self._mode == "none" or not spelling:
            return spelling
        for mark, plain in _TYPOGRAPHY.items():
            spelling = spelling.replace(mark.encode(), plain)
        kinds = np.empty(spelling.count(b"\n"), np.uint8)
        _sort_pieces(np.frombuffer(spelling, np.uint8), self._final_bytes, kinds)
        places = [np.flatnonzero(kinds == kind) for kind in (_FINAL, _ASCII, _OTHER)]
        final, *others = chosen_lines(spelling, *places)
        lines = b"".join([final, *map(self._words_by_line, filter(None, others))])
        return chosen_lines(lines, np.argsort(np.concatenate(places), kind="stable"))[0]

    def _words_by_line(self, pieces: bytes) -> bytes:
        found = words_of_pieces(pieces.decode().replace(TOKEN_SPACE, " "), self._mode, line_ends=True)
        return " ".join([word or _BREAK_MARK for word in found]).encode()

    def ranked(self, piece_counts: Counts) -> Ranked:
        """Of words that are equally common, the one that came first goes first."""
        expansions, counts = np.concatenate([np.zeros(0, np.int32), *self._expansions]), np.zeros(self._words.size, int)
        starts = np.r_[0, 1 + np.flatnonzero(expansions == END)]
        _count_words(expansions, starts, piece_counts, counts)
        order = np.argsort(-counts, kind="stable")
        # Negative ids keep their values.
        rank = np.r_[np.empty(len(order), np.int32), np.array([PUNCTUATION, END], np.int32)]
        rank[order] = np.arange(len(order))
        order = order[: np.count_nonzero(counts)]
        spelling = self._words.spelling_of(order).replace(TOKEN_SPACE.encode(), b" ")
        return Ranked(spelling, counts[order], rank[expansions], starts)


@kernel
def _count_words(expansions: Ids, starts: NDArray[np.int64], piece_counts: Counts, counts: Counts) -> None:
    for piece in range(len(starts) - 1):
        for word in expansions[starts[piece] : starts[piece + 1]]:
            if word >= 0:
                counts[word] += piece_counts[piece]
