"""The distinct pieces of a whole corpus, and the words that each stands for. Only these are ever normalised."""

import string
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.intern import Interner, line_starts, lines_in_order
from gramvec.corpus.stream import END, PUNCTUATION, Ids
from gramvec.kernels.jit import kernel
from gramvec.modes import Normalization, mode_and_language
from gramvec.text.folding import DOTLESS_I
from gramvec.text.normalize import TOKEN_SPACE, words_of_pieces

Counts = NDArray[np.int64]
_BREAK_MARK = "."  # no normalised word is spelled so
_FINAL, _ASCII, _OTHER = range(3)  # a piece is a word as it stands, or takes the fast path, or the slow one


def _byte_kinds(mode: Normalization) -> NDArray[np.uint8]:
    """A piece is of the last kind that any of its bytes is."""
    final = string.ascii_letters + string.digits * (mode != "letters") + "\n"
    if mode_and_language(mode)[1] in DOTLESS_I:
        final = final.replace("I", "")  # which the interner left as it was
    kinds = np.repeat(np.array([_ASCII, _OTHER], np.uint8), 128)
    kinds[list(final.encode())] = _FINAL
    return kinds


class Ranked(NamedTuple):
    spelling: bytes  # the words, commonest first, one a line
    counts: Counts
    expansions: Ids  # for each piece: its words, as places among those, its breaks, and END
    starts: NDArray[np.int64]  # of each piece's expansion


class Lexicon:
    def __init__(self, mode: Normalization) -> None:
        self._mode = mode
        self._byte_kinds = _byte_kinds(mode)
        self._pieces = Interner()
        self._words = self._pieces if mode == "none" else Interner()
        self._break = None if mode == "none" else self._words.add(_BREAK_MARK.encode())[0]
        self._expansions: list[Ids] = []
        self.counts: Counts = np.zeros(0, np.int64)  # of each piece; the caller's to fill
        self.sizes: Ids = np.zeros(0, np.int32)  # words in each piece

    def __len__(self) -> int:
        return self._pieces.size

    @property
    def peak_bytes(self) -> int:
        """The most memory that it would take to grow once more, or to be ranked."""
        return self._pieces.peak_bytes + self._words.peak_bytes // 3 + 64 * len(self)

    def add(self, spelling: bytes) -> Ids:
        """The corpus-wide ids of some pieces."""
        known = len(self)
        ids = self._pieces.add(spelling)[::2].copy()
        if len(self) > len(self.counts):
            self.counts, self.sizes = np.pad(self.counts, (0, len(self))), np.pad(self.sizes, (0, len(self)))
        expansion = self._words.add(self._normalized(known))
        expansion[expansion == self._break] = PUNCTUATION
        self._expansions.append(expansion.copy())
        self.sizes[known : len(self)] = np.diff(np.cumsum(expansion >= 0)[expansion == END], prepend=0)
        return ids

    def _normalized(self, first: int) -> bytes:
        """A line of words for each piece from `first` on. Each kind of piece goes its own way, all at once."""
        spelling = self._pieces.spelling(first)
        if self._mode == "none" or not spelling:
            return spelling
        text = np.frombuffer(spelling, np.uint8)
        kinds = np.maximum.reduceat(self._byte_kinds[text], line_starts(text)[:-1])
        places = [np.flatnonzero(kinds == kind) for kind in (_FINAL, _ASCII, _OTHER)]
        final, *others = (self._pieces.spelling_of(first + some) for some in places)
        lines = b"".join([final, *map(self._words_by_line, filter(None, others))])
        return lines_in_order(lines, np.argsort(np.concatenate(places), kind="stable"))

    def _words_by_line(self, pieces: bytes) -> bytes:
        found = words_of_pieces(pieces.decode().replace(TOKEN_SPACE, " "), self._mode, line_ends=True)
        return " ".join([word or _BREAK_MARK for word in found]).encode()

    def ranked(self) -> Ranked:
        """Of words that are equally common, the one that came first goes first."""
        expansions, counts = np.concatenate([np.zeros(0, np.int32), *self._expansions]), np.zeros(self._words.size, int)
        starts = np.r_[0, 1 + np.flatnonzero(expansions == END)]
        _count_words(expansions, starts, self.counts, counts)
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
