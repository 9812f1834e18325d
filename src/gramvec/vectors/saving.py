"""Saving vectors: the whole file or nothing, and never over a file of another kind."""

import os
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.vectors.contents import Contents
from gramvec.vectors.native import is_native, write_native
from gramvec.vectors.spelling import JOINER, first_repeat, joined
from gramvec.vectors.suffixes import COMPRESSIONS, NATIVE, format_of
from gramvec.vectors.word2vec import Rows, begins_with_rows, check_finite, write_binary, write_text


def is_vector_file(path: Path) -> bool:
    """Whether a file's name and first rows are those of vectors, whatever tool wrote them."""
    from xopen import xopen

    try:
        if format_of(path) == NATIVE:
            return is_native(path)
        with xopen(path, "rb", threads=0) as file:
            return begins_with_rows(file, binary=format_of(path) == ".bin")
    except Exception:  # each decompressor has exceptions of its own
        return False


def check_output(path: Path) -> None:
    """Refuse at once a path that `save` would refuse after the work is done."""
    format_of(path)
    if path.is_dir():
        raise GramvecError(f"{path}: is a folder, not a vector file")
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_vector_file(path))):
        raise GramvecError(f"{path}: exists and is not a vector file, so it is not replaced; name another output")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise GramvecError(f"{path}: cannot be written, since {folder} is not a writable folder")


def save(contents: Contents, path: str | os.PathLike[str], joiner: str = JOINER) -> None:
    """The outside formats allow no space in a token, so `joiner` stands for it."""
    path, tokens = Path(path).expanduser(), contents.tokens
    if not contents.matrix.size:
        raise GramvecError(f"{path}: there are no vectors to write")
    if rows := first_repeat(tokens):
        raise GramvecError(f"the token {tokens[rows[0]]!r} stands in both row {rows[0]} and row {rows[1]}")
    check_finite(Rows(tokens, contents.matrix))
    if broken := [token for token in tokens if "\n" in token]:
        raise GramvecError(f"the token {broken[0]!r} holds a line end, which no vector file can")
    check_output(path)
    try:
        with atomic(path) as partial:
            if format_of(path) == NATIVE:
                write_native(contents, partial)
            else:
                _write_outside(Rows(joined(tokens, joiner), contents.matrix), partial)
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
