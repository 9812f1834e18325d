"""Entries as numbered terms, normalised as a corpus is. Any model with that normalising can look them up at once."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

NONE = -1
SUFFIX = ".terms"


@dataclass(frozen=True)
class Terms:
    """The entries of one source and kind. Numbers are places in `spelling`, or NONE."""

    source: str
    kind: str
    spelling: list[str]
    label_names: list[str]
    # For each entry:
    heads: NDArray[np.int32]
    senses: NDArray[np.int16]
    labels: NDArray[np.int32]
    sizes: NDArray[np.int32]
    # For each word of a definition, synonym or item of a list, entry after entry:
    members: NDArray[np.int32]
    stand_ins: NDArray[np.int32]  # to use where a model lacks the member

    @classmethod
    def read(cls, path: Path) -> Iterator[Self]:
        with path.open("rb") as file:
            while file.peek(1):
                source, kind, spelling, label_names, *numbers = (np.load(file) for _ in fields(cls))
                yield cls(_lines(source)[0], _lines(kind)[0], _lines(spelling), _lines(label_names), *numbers)

    def append_to(self, path: Path) -> None:
        with path.open("ab") as file:
            for value in (getattr(self, field.name) for field in fields(self)):
                if not isinstance(value, np.ndarray):
                    lines = [value] if isinstance(value, str) else value
                    value = np.frombuffer("\n".join([*lines, ""]).encode(), np.uint8)
                np.save(file, value)


def _lines(encoded: NDArray[np.uint8]) -> list[str]:
    return encoded.tobytes().decode().split("\n")[:-1]
