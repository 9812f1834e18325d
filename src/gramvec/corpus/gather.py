"""The token stream of a whole corpus, from its encoded parts."""

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.account import SKIPPED
from gramvec.corpus.encode import DOCUMENT_END, Block, read_account, read_blocks
from gramvec.corpus.lexicon import Lexicon, Ranked
from gramvec.corpus.stream import END, Ids, Stream, Summary
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.room import MIB, RESERVED, fit, require_disk
from gramvec.settings import Normalization

_WORK = "gathering the corpus"
_A_THREAD = 16 * MIB
_LEAST_A_UNIT = 1.1  # words; a list of words comes to a little over 1, since and/or is two
_HEAPS_EXPONENT = 0.6  # distinct words grow as this power of a text's length, so a refusal can name the whole need


class _Part(NamedTuple):
    path: Path
    tables: dict[int, "array[int]"]  # the corpus-wide id of each piece in each of the part's tables
    blocks: list[tuple[int, int]]  # for each that is used: how many of its ids are, and their words

    def pieces(self, block: Block) -> Ids:
        return np.frombuffer(self.tables[block.table], np.int32)


@kernel
def _tally(ids: Ids, pieces: Ids, sizes: Ids, counts: NDArray[np.int64], most: int) -> tuple[int, int]:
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


def _count_parts(paths: list[Path], lexicon: Lexicon, most: int, job: Job) -> list[_Part]:
    """Fill the lexicon and its counts from the first `most` words."""
    held, read, total = 0, 0, min(most, sum(path.stat().st_size for path in paths) // 4)
    parts: list[_Part] = []
    for path in paths:
        parts.append(part := _Part(path, defaultdict(lambda: array("i")), []))
        for block in read_blocks(path):
            part.tables[block.table].frombytes(new := lexicon.add(block.new_pieces).tobytes())
            held, read = held + len(new), read + len(block.ids)
            if RESERVED + lexicon.peak_bytes + held + _A_THREAD > job.memory:
                growth = max(1, total / max(read, 1)) ** _HEAPS_EXPONENT
                fit(job, _WORK, (lexicon.peak_bytes + held) * growth, _A_THREAD, "set max_tokens")
            part.blocks.append(_tally(block.ids, part.pieces(block), lexicon.sizes, lexicon.counts, most))
            if (most := most - part.blocks[-1][1]) <= 0:
                return parts
    return parts


@kernel
def _expand(ids: Ids, pieces: Ids, only: Ids, starts: NDArray[np.int64], expansions: Ids, out: Ids, ends: Ids) -> int:
    """Write each piece's words and breaks, without repeated breaks, and where each document ends.

    `only` is the word of a one-word piece.
    """
    made, previous, documents = 0, 0, 0
    for piece in ids:
        if piece < 0:
            out[made] = mark = END if piece == DOCUMENT_END else piece
            if previous >= 0 or mark > previous:
                made, previous = made + 1, mark
            if piece == DOCUMENT_END:
                ends[documents] = made
                documents += 1
            continue
        word = only[np.uint32(pieces[np.uint32(piece)])]
        if word >= 0:
            out[made] = previous = word
            made += 1
            continue
        at = starts[pieces[piece]]
        while expansions[at] != END:
            if expansions[at] >= 0 or previous >= 0:
                out[made] = previous = expansions[at]
                made += 1
            at += 1
    return made


def _expanded(parts: list[_Part], ranked: Ranked, threads: int) -> Iterator[tuple[Ids, Ids]]:
    """Each block as word ids, with its documents' ends, then a last END. One part is open at a time."""
    only = np.where(np.diff(ranked.starts) == 2, ranked.expansions[ranked.starts[:-1]], END).astype(np.int32)

    def expand(task: tuple[Ids, Ids, int]) -> tuple[Ids, Ids]:
        ids, pieces, words = task
        out = np.empty(2 * words + len(ids) + 2, np.int32)
        ends = np.empty(np.count_nonzero(ids == DOCUMENT_END), np.int32)
        return out[: _expand(ids, pieces, only, ranked.starts, ranked.expansions, out, ends)], ends

    tasks = (
        (block.ids[:taken], part.pieces(block), words)
        for part in parts
        for (taken, words), block in zip(part.blocks, read_blocks(part.path), strict=False)
    )
    yield from in_order(expand, tasks, threads)
    yield np.array([END], np.int32), np.empty(0, np.int32)


def _write_ids(stream: Stream, blocks: Iterator[tuple[Ids, Ids]], spelling: bytes) -> tuple[int, str]:
    """Gives the number of units, and the checksum."""
    previous, units, written, closed = END, 0, 0, 0
    checksum = hashlib.sha256(spelling[:-1])
    with stream.ids_file.open("wb") as file, stream.documents_file.open("wb") as documents:
        documents.write(np.int64(0).tobytes())
        for block, ends in blocks:
            ids = block
            while len(ids) and ids[0] <= previous < 0:
                ids = ids[1:]
            file.write(ids.data)
            checksum.update(ids.data)
            starts = written + np.maximum(ends.astype(np.int64) - (len(block) - len(ids)), 0)
            documents.write(starts.data)
            units, written = units + int(np.count_nonzero(ids == END)), written + len(ids)
            previous, closed = ids[-1] if len(ids) else previous, starts[-1] if len(starts) else closed
        if closed < written:  # the cut fell inside a document
            documents.write(np.int64(written).tobytes())
    return units, checksum.hexdigest()


def gather_stream(
    out: Path,
    job: Job,
    *,
    parts: list[Path],
    normalize: Normalization,
    max_tokens: int | None,
    skipped: Sequence[Path] = (),
) -> None:
    """Stage: the token stream of all parts, cut at `max_tokens` words. How the text was sharded leaves no trace.

    `skipped` are the files that the walk of the corpus's folders left out, for the message that closes the reading.
    """
    account = read_account(parts)
    account.left_out[SKIPPED] += len(skipped)
    for message, times in account.borne_out.items():
        if not times:
            raise GramvecError(message)
    most, lexicon = max_tokens or 2**60, Lexicon(normalize)
    require_disk(out, _WORK, min(4 * most, sum(part.stat().st_size for part in parts) * 3 // 4))
    counted = _count_parts(parts, lexicon, most, job)
    if not (total := sum(words for part in counted for _, words in part.blocks)):
        raise GramvecError(f"the corpus has no words {account}")
    ranked, threads = lexicon.ranked(), fit(job, _WORK, lexicon.peak_bytes, _A_THREAD).threads
    del lexicon

    out.mkdir()
    units, checksum = _write_ids(stream := Stream(out), _expanded(counted, ranked, threads), ranked.spelling)
    if normalize != "none" and units > 1 and total < _LEAST_A_UNIT * units:
        raise GramvecError(
            f"nearly every line or text of the corpus is one word ({total:,} words in {units:,}), so words have no "
            "neighbours; give whole sentences or documents, not a flat list of words"
        )
    summary = Summary(normalize, total, units, len(ranked.counts), checksum)
    stream.write_vocabulary(ranked.spelling, summary, counts=ranked.counts)
    cut = " (cut there by max_tokens)" if total >= most else ""
    log.info("%s", f"Read {total:,} words{cut}, {len(ranked.counts):,} of them distinct, {account}")
