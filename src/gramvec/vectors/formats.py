"""Loading and saving vectors. The suffix picks the format."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

import numpy as np

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.job import Job
from gramvec.progress import log
from gramvec.room import fit
from gramvec.vectors.native import read_native, write_native
from gramvec.vectors.spelling import JOINER, joined, parted
from gramvec.vectors.vectors import Vectors
from gramvec.vectors.word2vec import Rows, read_binary, read_text, write_binary, write_text

NATIVE = ".safetensors"
FORMATS = (NATIVE, ".bin", ".vec", ".txt")
COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}
_BUFFER = 2**20


def format_of(path: PurePath) -> str:
    """The suffix that names a file's format, below any that names its compression."""
    compressed = path.suffix.lower() in COMPRESSIONS
    suffix = (PurePath(path.stem) if compressed else path).suffix.lower()
    if suffix not in FORMATS:
        raise GramvecError(f"{path}: the name of a vector file ends in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")
    if compressed and suffix == NATIVE:
        raise GramvecError(f"{path}: a {NATIVE} file is memory-mapped, so it cannot be compressed")
    return suffix


def load(path: str | os.PathLike[str], joiner: str = JOINER) -> Vectors:
    """Read our own vectors, or those of word2vec, gensim, GloVe or fastText.

    In the outside formats, `joiner` between words marks a phrase; with "", tokens stay as they are.
    Where a zip holds several vector files, name one: `glove.6B.zip/glove.6B.50d.txt`.
    """
    path, member = Path(path).expanduser(), None
    if archive := next((folder for folder in path.parents if _is_zip(folder)), None):
        path, member = archive, path.relative_to(archive).as_posix()
    if not path.is_file():
        raise GramvecError(f"{path}: {'is a folder, not a vector file' if path.is_dir() else 'no such file'}")
    name = _only_member(path, member) if _is_zip(path) else None
    suffix = format_of(PurePath(name or path))
    try:
        if suffix == NATIVE:
            return read_native(path)
        with _opened(path, name) as file:
            return _from_rows(read_binary(file) if suffix == ".bin" else read_text(file), joiner, path)
    except GramvecError as error:
        raise GramvecError(f"{path}: {error}") from None


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _only_member(archive: Path, name: str | None) -> str:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [PurePosixPath(name) for name in sorted(opened.namelist())]
    except zipfile.BadZipFile as error:
        raise GramvecError(f"{archive}: is cut short or damaged ({error})") from None
    members = [path for path in members if path.suffix.lower() in FORMATS[1:] and not path.name.startswith(".")]
    matching = [path for path in members if name in (None, str(path), path.name)]
    if len(matching) != 1:
        held = ", ".join(map(str, members[:10])) or "no .bin, .vec or .txt file"
        raise GramvecError(f"{archive}: holds {held}; name one vector file, as in {archive.name}/NAME")
    return str(matching[0])


@contextmanager
def _opened(path: Path, member: str | None) -> Iterator[IO[bytes]]:
    from xopen import xopen

    try:
        raw: Any = zipfile.Path(path, member).open("rb") if member else xopen(path, "rb", threads=0)
        with BufferedReader(raw, _BUFFER) as file:
            yield file
    except (GramvecError, MemoryError):
        raise
    except Exception as error:  # each decompressor has exceptions of its own
        raise GramvecError(f"cannot be read to its end ({error})") from error


def _from_rows(rows: Rows, joiner: str, path: Path) -> Vectors:
    tokens, matrix = rows
    if not tokens:
        raise GramvecError("holds no vectors")
    _check_finite(tokens, matrix)
    first_rows = dict(zip(reversed(tokens), reversed(range(len(tokens))), strict=True))
    if repeats := [token for row, token in enumerate(tokens) if first_rows[token] != row]:
        log.warning("%s: %d rows repeat a token, such as %r; the first of each is kept", path, len(repeats), repeats[0])
        kept = sorted(first_rows.values())
        tokens, matrix = [tokens[row] for row in kept], matrix[kept]
    return Vectors(parted(tokens, joiner), matrix)


def _check_finite(tokens: list[str], matrix: np.ndarray) -> None:
    if not np.isfinite([matrix.min(), matrix.max()]).all():
        row = next(row for row, vector in enumerate(matrix) if not np.isfinite(vector).all())
        raise GramvecError(f"the vector of {tokens[row]!r} (row {row + 1:,}) is not finite")


def check_output(path: Path) -> None:
    """Refuse at once a path that `save` would refuse after the work is done."""
    format_of(path)
    if path.is_dir():
        raise GramvecError(f"{path}: is a folder, not a vector file")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise GramvecError(f"{path}: cannot be written, since {folder} is not a writable folder")


def save(vectors: Vectors, path: str | os.PathLike[str], joiner: str = JOINER) -> None:
    """Write the whole file or nothing. The outside formats allow no space in a token, so `joiner` stands for it."""
    path = Path(path).expanduser()
    check_output(path)
    if not vectors.matrix.size or not vectors.index:  # the index refuses a repeated token
        raise GramvecError(f"{path}: there are no vectors to write")
    _check_finite(vectors.tokens, vectors.matrix)
    if broken := [token for token in vectors.tokens if "\n" in token]:
        raise GramvecError(f"the token {broken[0]!r} holds a line end, which no vector file can")
    try:
        with atomic(path) as partial:
            if format_of(path) == NATIVE:
                write_native(vectors, partial)
            else:
                _write_outside(Rows(joined(vectors.tokens, joiner), vectors.matrix), partial)
    except OSError as error:
        raise GramvecError(f"{path} could not be written: {error.strerror or error}") from error


def _write_outside(rows: Rows, path: Path) -> None:
    from xopen import xopen

    compression: Any = COMPRESSIONS.get(path.suffix.lower())
    with xopen(path, "wb", threads=0, format=compression) as file:
        if format_of(path) == ".bin":
            write_binary(file, rows)
        else:
            write_text(file, rows, header=format_of(path) == ".vec")


def load_within(job: Job, path: Path) -> Vectors:
    """For stages. Our own format is memory-mapped; the others take about their binary size."""
    size, name = path.stat().st_size, path.resolve().name.lower()
    share = 0.3 if name.endswith(NATIVE) else 1.4 if name.endswith((".bin", ".zip", *COMPRESSIONS)) else 0.8
    fit(job, f"reading {path.resolve().name}", share * size)
    return load(path)
