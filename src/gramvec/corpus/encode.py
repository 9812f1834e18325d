"""Reading one part of a corpus, once, into ids of its space-separated pieces."""

import struct
import threading
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gramvec.corpus.intern import Interner
from gramvec.corpus.kinds import kind_by_name
from gramvec.corpus.read import read_text
from gramvec.corpus.stream import Ids, mapped
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.progress import progress
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Normalization, Reading
from gramvec.text.normalize import as_pieces

MAX_TOKEN_BYTES = 100_000
_A_THREAD = 48 * MIB  # its blocks of text and ids, and a first table
_HEADER = struct.Struct("3q")


class Block(NamedTuple):
    table: int  # each thread numbers the pieces that it meets in a table of its own, or a new one when that is full
    ids: Ids
    new_pieces: bytes  # those that the block added to its table, one a line


def encode_part(out: Path, job: Job, *, files: list[Path], reading: Reading, normalize: Normalization) -> None:
    """Stage: one part of a corpus, as blocks of piece ids."""
    work, own, tables = f"reading {files[0].name}", threading.local(), count()
    job = fit(job, work, a_thread=_A_THREAD)
    require_disk(out, work, sum(map(_least_encoded, files)))

    def encode(text: bytes) -> Block:
        if not hasattr(own, "pieces") or own.pieces.peak_bytes > _A_THREAD // 2 + job.memory // job.threads:
            own.table, own.pieces = next(tables), Interner(normalize)
        known, ids = own.pieces.size, own.pieces.add(as_pieces(text, normalize))
        if own.pieces.longest(known) > MAX_TOKEN_BYTES:
            raise GramvecError(f"{files[0]}: over {MAX_TOKEN_BYTES:,} bytes of text without a space; is it text?")
        return Block(own.table, ids, own.pieces.spelling(known))

    with out.open("wb") as file, progress(f"Reading {files[0].name}", None, "tokens") as bar:
        for table, ids, new_pieces in in_order(encode, read_text(files, reading, raw=normalize == "none"), job.threads):
            file.writelines(
                [_HEADER.pack(table, len(ids), len(new_pieces)), ids.data, new_pieces, bytes(-len(new_pieces) % 4)]
            )
            bar.update(len(ids))


def _least_encoded(file: Path) -> int:
    """Ids take about three quarters of the bytes of running text. A table or a page may hold little text."""
    return file.stat().st_size // 2 if kind_by_name(file.name) in (None, "plain", "lines") else 0


def read_blocks(part: Path) -> Iterator[Block]:
    data, at = mapped(part, np.uint8), 0
    while at < len(data):
        table, size, spelled = _HEADER.unpack_from(data.data, at)
        at += _HEADER.size + 4 * size
        yield Block(table, data[at - 4 * size : at].view(np.int32), data[at : at + spelled].tobytes())
        at += spelled + -spelled % 4
