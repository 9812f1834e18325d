"""Entries: definitions, synonyms and lists as their source spells them, in one Parquet file."""

import gc
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from gramvec.errors import GramvecError

SCHEMA = pa.schema(
    [
        ("kind", pa.string()),
        ("head", pa.string()),
        ("sense", pa.int16()),
        ("label", pa.string()),
        ("items", pa.list_(pa.string())),
    ]
)
_FACTS = b"gramvec"
_GROUP_ROWS = 2**20


class Entry(NamedTuple):
    kind: str  # definitions, synonyms, lists or own
    head: str | None  # a list has none
    sense: int  # 1 for a headword's first; 0 where there are no senses
    label: str  # a dictionary's mark on the sense, or the rule that found a list
    items: list[str]  # a definition is one item


class Entries(NamedTuple):
    table: pa.Table  # one Entry a row
    facts: dict[str, Any]  # `source`, and counts

    def write(self, path: Path) -> None:
        schema = self.table.schema.with_metadata({_FACTS: json.dumps(self.facts, sort_keys=True)})
        with pq.ParquetWriter(path, schema) as writer:
            for start in range(0, len(self.table), _GROUP_ROWS):  # whole groups, so that shards leave no trace
                writer.write_table(self.table.slice(start, _GROUP_ROWS).combine_chunks())


@contextmanager
def without_collection() -> Iterator[None]:
    """Half the time of reading a dictionary would go on searching its rows for cycles."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def table_of(rows: Sequence[Entry]) -> pa.Table:
    return pa.table([[row[column] for row in rows] for column in range(len(SCHEMA))], schema=SCHEMA)


def read_entries(path: Path) -> Entries:
    try:
        with pq.ParquetFile(path) as file:
            facts = json.loads((file.schema_arrow.metadata or {})[_FACTS])
            return Entries(file.read(use_threads=False), facts)
    except (KeyError, OSError, pa.ArrowInvalid):
        raise GramvecError(f"{path} is not a file of gramvec's entries; give pairs as two columns of text") from None
