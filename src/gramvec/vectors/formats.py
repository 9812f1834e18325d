"""Loading vectors. The suffix picks the format."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from gramvec.errors import GramvecError
from gramvec.expansion import Bounded
from gramvec.job import Job
from gramvec.progress import log
from gramvec.room import fit
from gramvec.vectors.native import read_native
from gramvec.vectors.spelling import first_repeat, parted
from gramvec.vectors.suffixes import COMPRESSIONS, FORMATS, NATIVE, format_of
from gramvec.vectors.vectors import Vectors
from gramvec.vectors.word2vec import Rows, check_finite, read_binary, read_text

_BUFFER = 2**20


def load(path: str | os.PathLike[str], joiner: str = "", mapped: bool = False) -> Vectors:
    """Read our own vectors, or those of word2vec, gensim, GloVe or fastText.

    Tokens keep the file's spelling. In the outside formats, a `joiner` between words is read as a phrase's space.
    Where a zip holds several vector files, name one: `glove.6B.zip/glove.6B.50d.txt`.
    A `mapped` .safetensors file opens at once and is shared between processes, but must not be overwritten in use.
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
            return Vectors(*read_native(path, mapped))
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
        with raw, BufferedReader(Bounded(raw, path), _BUFFER) as file:
            yield file
    except GramvecError, MemoryError:
        raise
    except Exception as error:  # each decompressor has exceptions of its own
        raise GramvecError(f"cannot be read to its end ({error})") from error


def _from_rows(rows: Rows, joiner: str, path: Path) -> Vectors:
    tokens, matrix = rows
    if not tokens:
        raise GramvecError("holds no vectors")
    check_finite(rows)
    if first_repeat(tokens):
        first_rows = dict(zip(reversed(tokens), reversed(range(len(tokens))), strict=True))
        repeats = [token for row, token in enumerate(tokens) if first_rows[token] != row]
        log.warning("%s: %d rows repeat a token, such as %r; the first of each is kept", path, len(repeats), repeats[0])
        kept = sorted(first_rows.values())
        tokens, matrix = [tokens[row] for row in kept], matrix[kept]
    return Vectors(parted(tokens, joiner), matrix)


def load_within(job: Job, path: Path) -> Vectors:
    """For stages. Our own format is memory-mapped; the others take about their binary size."""
    size, name = path.stat().st_size, path.resolve().name.lower()
    share = 0.3 if name.endswith(NATIVE) else 1.4 if name.endswith((".bin", ".zip", *COMPRESSIONS)) else 0.8
    fit(job, f"reading {path.resolve().name}", share * size)
    return load(path, mapped=True)
