"""Stages that bring a source into the form of one file."""

import io
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from gramvec.corpus.archives import entries, members
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.room import fit
from gramvec.sources.remote import Pick


def unpack(out: Path, job: Job, *, archive: Path, pick: Pick) -> None:
    """A part of an archive. A file that is no archive is taken to be the one member wanted."""
    if not pick.member:  # several members are held in memory
        fit(job, f"unpacking {archive.name}", 3 * archive.stat().st_size)
    if pattern := pick.member:
        for _, stream in entries(archive, lambda name: PurePosixPath(name).match(pattern)):
            with out.open("wb") as file:
                return shutil.copyfileobj(stream, file, 2**20)
        raise GramvecError(f"{archive} holds no {pattern}")
    if pick.members:
        _write_zip(out, _found(archive, pick.members))
    elif pick.arrays:
        words, vectors = (io.BytesIO(_found(archive, pattern)[0][1]) for pattern in pick.arrays)
        _write_glove_text(out, words, vectors)


def bundle(out: Path, job: Job, *, files: dict[str, Path]) -> None:
    """Several files as one zip."""
    _write_zip(out, ((name, path.read_bytes()) for name, path in files.items()))


def _found(archive: Path, pattern: str) -> list[tuple[str, bytes]]:
    if found := list(members(archive, pattern)):
        return found
    raise GramvecError(f"{archive} holds no {pattern}")


def _write_zip(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content)  # with a fixed date, so the same bytes


def _write_glove_text(out: Path, words: io.BytesIO, vectors: io.BytesIO) -> None:
    import numpy as np
    from pyarrow.parquet import ParquetFile

    matrix = np.load(vectors)
    line = "%s" + " %.5g" * matrix.shape[1] + "\n"  # as Stanford printed them
    with out.open("w", encoding="utf-8", newline="") as file:
        for word, row in zip(ParquetFile(words).read().column(0).to_pylist(), matrix, strict=True):
            file.write(line % (word, *row.tolist()))
