"""Reading one part of a corpus, once, into ids of its space-separated pieces."""

import json
import struct
import threading
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gramvec.corpus.account import Account
from gramvec.corpus.kinds import kind_by_name
from gramvec.corpus.read import Reader, read_text
from gramvec.corpus.stream import END, Ids, mapped
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.progress import log, progress
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Normalization, Reading
from gramvec.text.hints import advice
from gramvec.text.intern import Interner
from gramvec.text.normalize import as_pieces

MAX_TOKEN_BYTES = 100_000
DOCUMENT_END = -4  # stands for the END that closes a document
_A_THREAD = 48 * MIB  # its blocks of text and ids, and a first table
_HEADER = struct.Struct("3q")
_FOOTER = struct.Struct("q")  # where the blocks end and the account begins


class Block(NamedTuple):
    table: int  # each thread numbers the pieces that it meets in a table of its own, or a new one when that is full
    ids: Ids
    new_pieces: bytes  # those that the block added to its table, one a line


def encode_part(out: Path, job: Job, *, files: list[Path], reading: Reading, normalize: Normalization) -> None:
    """Stage: one part of a corpus, as blocks of piece ids."""
    work, own, tables = f"reading {files[0].name}", threading.local(), count()
    reader = Reader(reading, normalize == "none", job.memory)
    job = fit(job, work, a_thread=_A_THREAD)
    require_disk(out, work, sum(map(_least_encoded, files)))

    def encode(text: bytes) -> Block:
        if not hasattr(own, "pieces") or own.pieces.peak_bytes > _A_THREAD // 2 + job.memory // job.threads:
            own.table, own.pieces = next(tables), Interner(normalize)
        known, ids = own.pieces.size, own.pieces.add(as_pieces(text, normalize))
        if own.pieces.longest(known) > MAX_TOKEN_BYTES:
            guilty = next((file for file in files if _has_long_token(file, reading, normalize)), files[0])
            raise GramvecError(f"{guilty}: over {MAX_TOKEN_BYTES:,} bytes of text without a space; is it text?")
        _mark_documents(text, ids)
        return Block(own.table, ids, own.pieces.spelling(known))

    with out.open("wb") as file, progress(f"Reading {files[0].name}", None, "tokens") as bar:
        for table, ids, new_pieces in in_order(encode, _advised(reader.blocks(files), normalize), job.threads):
            file.writelines(
                [_HEADER.pack(table, len(ids), len(new_pieces)), ids.data, new_pieces, bytes(-len(new_pieces) % 4)]
            )
            bar.update(len(ids))
        file.writelines([json.dumps(vars(reader.account)).encode(), _FOOTER.pack(file.tell())])


def _advised(blocks: Iterable[bytes], normalize: Normalization) -> Iterator[bytes]:
    for number, block in enumerate(blocks):
        if number == 0 and (text := advice(block, normalize)):
            log.warning("%s", text)
        yield block


def _mark_documents(text: bytes, ids: Ids) -> None:
    """Each line has one END, and the line that closes a document ends in \\r\\n."""
    if b"\r" in text:
        data = np.frombuffer(text, np.uint8)
        ids[np.flatnonzero(ids == END)[data[np.flatnonzero(data == ord("\n")) - 1] == ord("\r")]] = DOCUMENT_END


def _has_long_token(file: Path, reading: Reading, normalize: Normalization) -> bool:
    blocks = (as_pieces(block, normalize) for block in read_text([file], reading, raw=normalize == "none"))
    return any(len(piece) > MAX_TOKEN_BYTES for block in blocks for piece in block.split())


def _least_encoded(file: Path) -> int:
    """Ids take about three quarters of the bytes of running text. A table or a page may hold little text."""
    return file.stat().st_size // 2 if kind_by_name(file.name) in (None, "text", "lines", "records") else 0


def read_account(parts: list[Path]) -> Account:
    account = Account()
    for part in parts:
        data = mapped(part, np.uint8)
        (start,) = _FOOTER.unpack(data[-_FOOTER.size :].data)
        account.add(json.loads(data[start : -_FOOTER.size].tobytes()))
    return account


def read_blocks(part: Path) -> Iterator[Block]:
    data, at = mapped(part, np.uint8), 0
    (end,) = _FOOTER.unpack(data[-_FOOTER.size :].data)
    while at < end:
        table, size, spelled = _HEADER.unpack_from(data.data, at)
        at += _HEADER.size + 4 * size
        yield Block(table, data[at - 4 * size : at].view(np.int32), data[at : at + spelled].tobytes())
        at += spelled + -spelled % 4
