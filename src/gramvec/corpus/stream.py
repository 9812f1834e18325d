"""The token stream: a corpus as int32 ids with breaks, in a folder beside its vocabulary."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

END = -1  # of a unit; windows never cross it
PUNCTUATION = -2  # phrases never cross it
UNKNOWN = -3  # a word that a model leaves out


@dataclass(frozen=True)
class Stream:
    """Ids are rows of `table`, which has the columns `token` and `count`, commonest first."""

    folder: Path

    @property
    def ids_file(self) -> Path:
        return self.folder / "ids.int32"

    @cached_property
    def ids(self) -> NDArray[np.int32]:
        """Memory-mapped and read-only. The last id is END."""
        return np.asarray(np.memmap(self.ids_file, np.int32, "r"))

    @cached_property
    def table(self) -> pa.Table:
        return pa.ipc.open_file(pa.memory_map(str(self.folder / "vocabulary.arrow"))).read_all()

    @cached_property
    def tokens(self) -> list[str]:
        return list(self.table["token"].to_pylist())

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return column(self.table, "count", np.int64)

    @cached_property
    def facts(self) -> dict[str, Any]:
        """`normalize`, the totals `words` and `units`, the text's `checksum`, and what later stages add."""
        return dict(json.loads((self.folder / "facts.json").read_text(encoding="utf-8")))

    def describe(self, table: pa.Table, facts: dict[str, Any]) -> None:
        """Write the vocabulary and the facts."""
        self.folder.mkdir(exist_ok=True)
        with pa.ipc.new_file(str(self.folder / "vocabulary.arrow"), table.schema) as writer:
            writer.write_table(table.combine_chunks())
        (self.folder / "facts.json").write_text(json.dumps(facts, sort_keys=True), encoding="utf-8")


def column(table: pa.Table, name: str, dtype: Any) -> NDArray[Any]:
    """A numeric column as a writable array. Arrow's own `to_numpy` would import pandas."""
    return np.array(np.from_dlpack(table[name].combine_chunks()), dtype)
