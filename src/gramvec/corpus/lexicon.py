"""The distinct pieces of a whole corpus, and the words that each stands for. Only these are ever normalised."""

from itertools import compress, count
from operator import not_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.intern import Interner
from gramvec.corpus.stream import END, PUNCTUATION, Ids
from gramvec.kernels.jit import kernel
from gramvec.modes import Normalization, mode_and_language
from gramvec.text.folding import DOTLESS_I
from gramvec.text.normalize import TOKEN_SPACE, words_of_pieces

Counts = NDArray[np.int64]
_BREAK_MARK = "."  # no normalised word is spelled so


class Ranked(NamedTuple):
    spelling: bytes  # the words, commonest first, one a line
    counts: Counts
    expansions: Ids  # for each piece: its words, as places among those, its breaks, and END
    starts: NDArray[np.int64]  # of each piece's expansion


class Lexicon:
    def __init__(self, mode: Normalization) -> None:
        self._mode = mode
        self._has_dotless_i = mode_and_language(mode)[1] in DOTLESS_I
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
        expansion = self._words.add(self._normalized(self._pieces.spelling(known)))
        expansion[expansion == self._break] = PUNCTUATION
        self._expansions.append(expansion.copy())
        self.sizes[known : len(self)] = np.diff(np.cumsum(expansion >= 0)[expansion == END], prepend=0)
        return ids

    def _normalized(self, spelling: bytes) -> bytes:
        if self._mode == "none":
            return spelling
        pieces = spelling.replace(TOKEN_SPACE.encode(), b" ").split(b"\n")
        is_final = bytes.isalpha if self._mode == "letters" else bytes.isalnum
        places = list(compress(count(), map(not_, map(is_final, pieces))))
        if self._has_dotless_i:  # which the interner left as it was
            places = sorted({*places, *(place for place, piece in enumerate(pieces) if b"I" in piece)})
        in_ascii = [place for place in places if pieces[place].isascii()]  # apart, since ASCII has a faster path
        for some in filter(None, [in_ascii, [place for place in places if not pieces[place].isascii()]]):
            found = words_of_pieces(b"\n".join(map(pieces.__getitem__, some)).decode(), self._mode, line_ends=True)
            lines = " ".join([word or _BREAK_MARK for word in found]).encode().split(b"\n")
            for place, line in zip(some, lines, strict=True):
                pieces[place] = line
        return b"\n".join(pieces)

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
