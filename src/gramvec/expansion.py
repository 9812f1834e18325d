"""The limit on how far a compressed file may expand."""

import io
from collections.abc import Callable, Sized
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError

# Text packs to about a fifth of its size; a file is refused only when it is past both limits.
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE = 256 * 2**20


def expansion_check[Chunk: Sized](path: Path, subject: str = "") -> Callable[[Chunk], Chunk]:
    """A function that passes on each unpacked chunk of the file, until they are too much."""
    left = max(EXPANSION_ALLOWANCE, MAX_EXPANSION * path.stat().st_size)

    def counted(chunk: Chunk) -> Chunk:
        nonlocal left
        if (left := left - len(chunk)) < 0:
            advice = "if that is intended, unpack it first"
            raise GramvecError(f"{subject or path} unpacks to over {MAX_EXPANSION} times its size; {advice}")
        return chunk

    return counted


class Bounded(io.RawIOBase):
    """The unpacked stream of a file, held to the limit. The caller names the file in an error."""

    def __init__(self, stream: io.BufferedIOBase, path: Path) -> None:
        self._stream, self._counted = stream, expansion_check(path, "it")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto(buffer)
        self._counted(range(size))
        return size
