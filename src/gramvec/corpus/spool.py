"""Corpora that can be read only once, written to a file so that stages can read them."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO

from gramvec.corpus.kinds import LINES_SUFFIX
from gramvec.corpus.wrapping import units_of
from gramvec.errors import GramvecError


def spool_stream(stream: IO[bytes], folder: Path) -> Path:
    """Standard input or a pipe, byte for byte. It may be compressed, or any format that shows in its content."""
    with (path := folder / "stdin").open("wb") as file:
        shutil.copyfileobj(stream, file, 2**20)
    return path


def spool_texts(texts: Iterable[str | Sequence[str]], folder: Path, unit: str = "auto") -> Path:
    """A list of tokens is one unit. A string is a document, which has several units if it has several lines."""
    with (path := folder / f"texts{LINES_SUFFIX}").open("wb") as file:
        for place, text in enumerate(texts):
            try:
                whole = text if isinstance(text, str) else " ".join(text).replace("\n", " ").replace("\r", " ")
            except TypeError:
                raise GramvecError(
                    f"item {place} of the corpus is {repr(text)[:40]}, not a string or a list of strings"
                ) from None
            file.write(units_of(whole.encode(errors="replace"), unit))
    return path
