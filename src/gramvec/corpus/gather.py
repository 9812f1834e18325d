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
from gramvec.corpus.encode import DOCUMENT_END, read_account, read_blocks
from gramvec.corpus.lexicon import Lexicon, Ranked
from gramvec.corpus.positions import Offsets, count_ids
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
_ALL = 2**60  # words
_LEAST_A_UNIT = 1.1  # words; a list of words comes to a little over 1, since and/or is two
_HEAPS_EXPONENT = 0.6  # distinct words grow as this power of a text's length, so a refusal can name the whole need


class _Part(NamedTuple):
    path: Path
    tables: dict[int, array[int]]  # the corpus-wide id of each piece in each of the part's tables
    taken: list[int]  # for each block that is used, how many of its ids are

    def pieces(self, table: int) -> Ids:
        return np.frombuffer(self.tables[table], np.int32)

    def blocks(self) -> Iterator[tuple[int, Ids]]:
        """The table and the used ids of each."""
        for taken, block in zip(self.taken, read_blocks(self.path), strict=False):
            yield block.table, block.ids[:taken]


@kernel
def _first_words(ids: Ids, pieces: Ids, sizes: Ids, most: int) -> tuple[int, int]:
    """Take a block's pieces until they make `most` words. Gives the ids taken, and their words."""
    words = 0
    for at in range(len(ids)):
        if ids[at] >= 0:
            words += sizes[np.uint32(pieces[np.uint32(ids[at])])]
            if words >= most:
                return at + 1, words
    return len(ids), words


def _read_parts(paths: list[Path], lexicon: Lexicon, most: int, job: Job) -> list[_Part]:
    """Fill the lexicon from the first `most` words."""
    held, read, total = 0, 0, min(most, sum(path.stat().st_size for path in paths) // 4)
    parts: list[_Part] = []
    ahead = job.threads > 1 and most == _ALL  # pieces past a cut would take memory for nothing
    for path in paths:
        parts.append(part := _Part(path, defaultdict(lambda: array("i")), []))
        numbered = lexicon.add((block.new_pieces for block in read_blocks(path)), ahead)
        for block, pieces in zip(read_blocks(path), numbered, strict=True):
            part.tables[block.table].frombytes(pieces.tobytes())
            held, read = held + pieces.nbytes, read + len(block.ids)
            if RESERVED + lexicon.peak_bytes + held + _A_THREAD > job.memory:
                growth = max(1, total / max(read, 1)) ** _HEAPS_EXPONENT
                fit(job, _WORK, (lexicon.peak_bytes + held) * growth, _A_THREAD, "set max_tokens")
            if most == _ALL:
                part.taken.append(len(block.ids))
                continue
            taken, words = _first_words(block.ids, part.pieces(block.table), lexicon.sizes, most)
            part.taken.append(taken)
            if (most := most - words) <= 0:
                return parts
    return parts


def _piece_counts(parts: list[_Part], size: int, threads: int) -> Offsets:
    """A thread counts one table's blocks, in that table's own ids."""

    def count(task: tuple[Ids, list[Ids]]) -> tuple[Ids, Offsets]:
        pieces, blocks = task
        return pieces, count_ids(blocks, len(pieces))

    def tasks() -> Iterator[tuple[Ids, list[Ids]]]:
        for part in parts:
            by_table = defaultdict(list)
            for table, ids in part.blocks():
                by_table[table].append(ids)
            yield from ((part.pieces(table), blocks) for table, blocks in by_table.items())

    counts = np.zeros(size, np.int64)
    for pieces, own in in_order(count, tasks(), threads):
        np.add.at(counts, pieces, own)
    return counts


@kernel
def _expand(ids: Ids, pieces: Ids, only: Ids, starts: NDArray[np.int64], expansions: Ids, out: Ids, ends: Ids) -> int:
    """Write each piece's words and breaks, without repeated breaks, and where each document ends.

    `only` is the word of a one-word piece. Gives the number written, or -1 if `out` may be too short.
    """
    made, previous, documents, spare = 0, 0, 0, len(out) - len(ids)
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
        spare -= starts[pieces[piece] + 1] - at
        if spare < 0:
            return -1
        while expansions[at] != END:
            if expansions[at] >= 0 or previous >= 0:
                out[made] = previous = expansions[at]
                made += 1
            at += 1
    return made


def _expanded(parts: list[_Part], ranked: Ranked, threads: int) -> Iterator[tuple[Ids, Ids]]:
    """Each block as word ids, with its documents' ends, then a last END. One part is open at a time."""
    only = np.where(np.diff(ranked.starts) == 2, ranked.expansions[ranked.starts[:-1]], END).astype(np.int32)

    def expand(task: tuple[Ids, Ids]) -> tuple[Ids, Ids]:
        ids, pieces = task
        ends, room = np.empty(np.count_nonzero(ids == DOCUMENT_END), np.int32), 2 * len(ids)
        while True:
            out = np.empty(room, np.int32)
            if (made := _expand(ids, pieces, only, ranked.starts, ranked.expansions, out, ends)) >= 0:
                return out[:made], ends
            room *= 2

    tasks = ((ids, part.pieces(table)) for part in parts for table, ids in part.blocks())
    yield from in_order(expand, tasks, threads)
    yield np.array([END], np.int32), np.empty(0, np.int32)


def _seamless(blocks: Iterator[tuple[Ids, Ids]]) -> Iterator[tuple[Ids, Offsets]]:
    """The blocks without the breaks that repeat the end of the one before, and their documents' ends in the stream."""
    previous, passed = END, 0
    for block, ends in blocks:
        ids = block
        while len(ids) and ids[0] <= previous < 0:
            ids = ids[1:]
        yield ids, passed + np.maximum(ends.astype(np.int64) - (len(block) - len(ids)), 0)
        previous, passed = ids[-1] if len(ids) else previous, passed + len(ids)


def _write_ids(stream: Stream, blocks: Iterator[tuple[Ids, Ids]], spelling: bytes) -> tuple[int, str]:
    """Gives the number of units, and the checksum, which a second thread makes while this one writes."""
    units, written, closed = 0, 0, 0
    checksum = hashlib.sha256(spelling[:-1])

    def summed(block: tuple[Ids, Offsets]) -> tuple[Ids, Offsets]:
        checksum.update(block[0].data)
        return block

    with stream.ids_file.open("wb") as file, stream.documents_file.open("wb") as documents:
        documents.write(np.int64(0).tobytes())
        for ids, starts in in_order(summed, _seamless(blocks), 1):
            file.write(ids.data)
            documents.write(starts.data)
            units, written = units + int(np.count_nonzero(ids == END)), written + len(ids)
            closed = starts[-1] if len(starts) else closed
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
    most, lexicon = max_tokens or _ALL, Lexicon(normalize)
    require_disk(out, _WORK, min(4 * most, sum(part.stat().st_size for part in parts) * 3 // 4))
    read = _read_parts(parts, lexicon, most, job)
    threads = fit(job, _WORK, lexicon.peak_bytes, _A_THREAD).threads
    ranked = lexicon.ranked(_piece_counts(read, len(lexicon), threads))
    del lexicon
    if not (total := int(ranked.counts.sum())):
        raise GramvecError(f"the corpus has no words {account}")

    out.mkdir()
    units, checksum = _write_ids(stream := Stream(out), _expanded(read, ranked, threads), ranked.spelling)
    if normalize != "none" and units > 1 and total < _LEAST_A_UNIT * units:
        raise GramvecError(
            f"nearly every line or text of the corpus is one word ({total:,} words in {units:,}), so words have no "
            "neighbours; give whole sentences or documents, not a flat list of words"
        )
    summary = Summary(normalize, total, units, len(ranked.counts), checksum)
    stream.write_vocabulary(ranked.spelling, summary, counts=ranked.counts)
    cut = " (cut there by max_tokens)" if total >= most else ""
    log.info("%s", f"Read {total:,} words{cut}, {len(ranked.counts):,} of them distinct, {account}")
