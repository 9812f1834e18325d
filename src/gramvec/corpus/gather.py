"""The token stream of a whole corpus, from its encoded parts. Only distinct pieces are normalised."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.encode import read_blocks
from gramvec.corpus.intern import Interner
from gramvec.corpus.stream import END, PUNCTUATION, Ids, Stream
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.settings import Normalization
from gramvec.text.normalize import words_and_breaks

_BREAK_MARK = "."  # no normalised word is spelled so


class _Lexicon:
    """All pieces so far, and the words and breaks that each stands for."""

    def __init__(self, mode: Normalization) -> None:
        self._mode = mode
        self.pieces = Interner()
        self.words = self.pieces if mode == "none" else Interner()
        self._break = None if mode == "none" else self.words.add(_BREAK_MARK.encode())[0]
        self._expansions: list[Ids] = []
        self.counts = np.zeros(0, np.int64)
        self.sizes = np.zeros(0, np.int64)  # words in each piece

    def add(self, spelling: bytes) -> Ids:
        """The corpus-wide ids of some pieces."""
        known = self.pieces.size
        ids = self.pieces.add(spelling)[::2].copy()
        if self.pieces.size > len(self.counts):
            self.counts, self.sizes = (np.pad(array, (0, self.pieces.size)) for array in (self.counts, self.sizes))
        expansion = self.words.add(self._normalized(self.pieces.spelling(known)))
        expansion[expansion == self._break] = PUNCTUATION
        self._expansions.append(expansion.copy())
        self.sizes[known : self.pieces.size] = np.diff(np.cumsum(expansion >= 0)[expansion == END], prepend=0)
        return ids

    def _normalized(self, pieces: bytes) -> bytes:
        if self._mode == "none":
            return pieces
        final = bytes.isalpha if self._mode == "letters" else bytes.isalnum
        return b"\n".join(
            piece
            if final(piece)
            else " ".join([word or _BREAK_MARK for word in words_and_breaks(piece.decode(), self._mode)]).encode()
            for piece in pieces.split(b"\n")
        )

    def ranked(self) -> tuple[list[str], NDArray[np.int64], Ids, NDArray[np.int64]]:
        """Words and counts, commonest first; then all expansions in those ids, and where each piece's starts."""
        expansions = np.concatenate([np.zeros(0, np.int32), *self._expansions])
        ends, is_word = expansions == END, expansions >= 0
        counts = np.zeros(self.words.size, np.int64)
        np.add.at(counts, expansions[is_word], self.counts[np.cumsum(ends)[is_word]])
        order = np.argsort(-counts, kind="stable")
        rank = np.empty_like(order)
        rank[order] = np.arange(len(order))
        expansions[is_word] = rank[expansions[is_word]]
        order = order[: np.count_nonzero(counts)]
        words = np.array(self.words.spelling().decode().split("\n"), object)[order].tolist()
        return words, counts[order], expansions, np.flatnonzero(np.r_[True, ends])


@kernel
def _tally(ids: Ids, pieces: Ids, sizes: NDArray[np.int64], counts: NDArray[np.int64], most: int) -> tuple[int, int]:
    """Count a block's pieces until they make `most` words. Gives the ids taken, and their words."""
    words = 0
    for at in range(len(ids)):
        if ids[at] >= 0:
            piece = np.uint32(pieces[np.uint32(ids[at])])
            counts[piece] += 1
            words += sizes[piece]
            if words >= most:
                return at + 1, words
    return len(ids), words


def _count_blocks(parts: list[Path], lexicon: _Lexicon, most: int) -> Iterator[tuple[Ids, list[Ids], int]]:
    """Each block's ids; its table's corpus-wide ids, in a list that later blocks update; and its words."""
    for part in parts:
        tables: defaultdict[int, list[Ids]] = defaultdict(lambda: [np.empty(0, np.int32)])
        for table, ids, new_pieces in read_blocks(part):
            pieces = tables[table]
            pieces[0] = np.concatenate([pieces[0], lexicon.add(new_pieces)])
            taken, words = _tally(ids, pieces[0], lexicon.sizes, lexicon.counts, most)
            if (most := most - words) <= 0:
                ids = np.append(ids[:taken], np.int32(END))
                ids.flags.writeable = False
            yield ids, pieces, words
            if most <= 0:
                return


@kernel
def _expand(ids: Ids, pieces: Ids, only: Ids, starts: NDArray[np.int64], expansions: Ids, out: Ids) -> int:
    """Write each piece's words and breaks, without repeated breaks. `only` is the word of a one-word piece."""
    made, previous = 0, 0
    for piece in ids:
        word = only[np.uint32(pieces[np.uint32(piece)])] if piece >= 0 else piece
        if piece < 0 or word >= 0:
            out[made] = word
            if word >= 0 or previous >= 0 or word > previous:
                made, previous = made + 1, word
            continue
        at = starts[pieces[piece]]
        while expansions[at] != END:
            if expansions[at] >= 0 or previous >= 0:
                out[made] = previous = expansions[at]
                made += 1
            at += 1
    return made


def gather_stream(out: Path, job: Job, *, parts: list[Path], normalize: Normalization, max_tokens: int | None) -> None:
    """Stage: the token stream of all parts, cut at `max_tokens` words. How the text was sharded leaves no trace."""
    lexicon = _Lexicon(normalize)
    blocks = list(_count_blocks(parts, lexicon, max_tokens or 2**62))
    total = sum(words for _, _, words in blocks)
    if not total:
        raise GramvecError("the corpus has no words")
    tokens, word_counts, expansions, starts = lexicon.ranked()
    only = np.where(np.diff(starts) == 2, expansions[starts[:-1]], END).astype(np.int32)

    def expand(block: tuple[Ids, list[Ids], int]) -> Ids:
        ids, pieces, words = block
        expanded = np.empty(2 * words + len(ids) + 2, np.int32)
        return expanded[: _expand(ids, pieces[0], only, starts, expansions, expanded)]

    stream, previous, units = Stream(out), END, 0
    checksum = hashlib.sha256("\n".join(tokens).encode())
    out.mkdir()
    with stream.ids_file.open("wb") as file:
        for ids in in_order(expand, blocks, job.threads):
            while len(ids) and ids[0] <= previous < 0:
                ids = ids[1:]
            file.write(ids.data)
            checksum.update(ids.data)
            units += int(np.count_nonzero(ids == END))
            previous = ids[-1] if len(ids) else previous
    facts = {"normalize": normalize, "words": total, "units": units, "checksum": checksum.hexdigest()}
    stream.describe(tokens, {**facts, "distinct": len(tokens)}, counts=word_counts)
    log.info("Read %s words, %s of them distinct", f"{total:,}", f"{len(tokens):,}")
