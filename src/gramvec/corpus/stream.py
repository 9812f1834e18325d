"""The token stream: a corpus as int32 ids with breaks, in a folder beside its vocabulary."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]

END = -1  # of a unit; windows never cross it
PUNCTUATION = -2  # phrases never cross it
UNKNOWN = -3  # a word that a model leaves out


@dataclass(frozen=True)
class Stream:
    """Ids are places in `tokens`, which is sorted commonest first."""

    folder: Path

    @property
    def ids_file(self) -> Path:
        return self.folder / "ids.int32"

    @cached_property
    def ids(self) -> Ids:
        """Memory-mapped and read-only. The last id is END."""
        return np.asarray(np.memmap(self.ids_file, np.int32, "r"))

    @cached_property
    def tokens(self) -> list[str]:
        return (self.folder / "tokens.txt").read_bytes().decode().split("\n")[:-1]

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return self.array("counts")

    @cached_property
    def facts(self) -> dict[str, Any]:
        """`normalize`, the totals `words` and `units`, the text's `checksum`, and what later stages add."""
        return dict(json.loads((self.folder / "facts.json").read_text(encoding="utf-8")))

    def array(self, name: str) -> NDArray[Any]:
        """One number for each token."""
        return np.asarray(np.load(self.folder / f"{name}.npy"))

    def describe(self, tokens: list[str], facts: dict[str, Any], **arrays: NDArray[Any]) -> None:
        """Write everything but the ids."""
        self.folder.mkdir(exist_ok=True)
        (self.folder / "tokens.txt").write_bytes("\n".join([*tokens, ""]).encode())
        (self.folder / "facts.json").write_text(json.dumps(facts, sort_keys=True), encoding="utf-8")
        for name, values in arrays.items():
            np.save(self.folder / f"{name}.npy", values)
