"""From text to the token stream. Each part is read once, in blocks; only distinct pieces are normalised."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.intern import Interner
from gramvec.corpus.positions import count_ids
from gramvec.corpus.read import read_text
from gramvec.corpus.stream import END, PUNCTUATION, Ids, Stream
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order
from gramvec.progress import log, progress
from gramvec.settings import Normalization, Reading
from gramvec.text.normalize import words_and_breaks

MAX_TOKEN_BYTES = 100_000
_BREAK_MARK = "."  # no normalised word is spelled so


class _Block(NamedTuple):
    ids: Ids  # of this block's own pieces
    counts: NDArray[np.int64]
    spelling: NDArray[np.uint8]


def encode_part(out: Path, job: Job, *, files: list[Path], reading: Reading, normalize: Normalization) -> None:
    """Stage: one part of a corpus, as blocks of piece ids."""

    def encode(text: bytes) -> _Block:
        pieces = Interner(normalize)
        ids = pieces.add(text)
        if pieces.longest() > MAX_TOKEN_BYTES:
            raise GramvecError(f"{files[0]}: over {MAX_TOKEN_BYTES:,} bytes of text without a space; is it text?")
        return _Block(ids, count_ids(ids, pieces.size), np.frombuffer(pieces.spelling(), np.uint8))

    with out.open("wb") as file, progress(f"Reading {files[0].name}", None, "tokens") as bar:
        for block in in_order(encode, read_text(files, reading, raw=normalize == "none"), job.threads):
            np.array([len(array) for array in block], np.int64).tofile(file)
            for array in block:
                array.tofile(file)
                file.write(bytes(-array.nbytes % 8))
            bar.update(int(block.counts.sum()))


def _blocks(parts: list[Path]) -> Iterator[_Block]:
    for part in parts:
        data, at = np.asarray(np.memmap(part, np.uint8, "r")) if part.stat().st_size else b"", 0
        while at < len(data):
            sizes, arrays, at = np.frombuffer(data, np.int64, 3, at), [], at + 24
            for size, dtype in zip(sizes, (np.int32, np.int64, np.uint8), strict=True):
                arrays.append(np.frombuffer(data, dtype, size, at))
                at += -(-arrays[-1].nbytes // 8) * 8
            yield _Block(*arrays)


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

    def add(self, spelling: NDArray[np.uint8]) -> Ids:
        """The corpus-wide ids of a block's pieces."""
        known = self.pieces.size
        ids = self.pieces.add(spelling.tobytes())[::2].copy()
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
def _expand(ids: Ids, only: Ids, starts: NDArray[np.int64], expansions: Ids, out: Ids) -> int:
    """Write each piece's words and breaks, without repeated breaks. `only` is the word of a one-word piece."""
    made, previous = 0, 0
    for piece in ids:
        word = only[piece] if piece >= 0 else piece
        if piece < 0 or word >= 0:
            out[made] = word
            if word >= 0 or previous >= 0 or word > previous:
                made, previous = made + 1, word
            continue
        at = starts[piece]
        while expansions[at] != END:
            if expansions[at] >= 0 or previous >= 0:
                out[made] = previous = expansions[at]
                made += 1
            at += 1
    return made


def gather_stream(out: Path, job: Job, *, parts: list[Path], normalize: Normalization, max_tokens: int | None) -> None:
    """Stage: the token stream of all parts, cut at `max_tokens` words. How the text was sharded leaves no trace."""
    lexicon, total = _Lexicon(normalize), 0
    blocks: list[tuple[Ids, Ids, int]] = []
    for ids, counts, spelling in _blocks(parts):
        pieces = lexicon.add(spelling)
        sizes = lexicon.sizes[pieces]
        full = max_tokens is not None and total + int(sizes @ counts) >= max_tokens
        if full:
            words_so_far = total + np.cumsum(np.append(sizes, [0, 0])[ids])
            ids = np.append(ids[: np.searchsorted(words_so_far, max_tokens or 0) + 1], np.int32(END))
            ids.flags.writeable = False
            counts = count_ids(ids, len(pieces))
        lexicon.counts[pieces] += counts
        total += (words := int(sizes @ counts))
        blocks.append((ids, pieces, words))
        if full:
            break
    if not total:
        raise GramvecError("the corpus has no words")
    tokens, word_counts, expansions, starts = lexicon.ranked()
    only = np.where(np.diff(starts) == 2, expansions[starts[:-1]], END).astype(np.int32)

    def expand(block: tuple[Ids, Ids, int]) -> Ids:
        ids, pieces, words = block
        expanded = np.empty(2 * words + len(ids) + 2, np.int32)
        return expanded[: _expand(ids, only[pieces], starts[pieces], expansions, expanded)]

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
