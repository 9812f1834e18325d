"""Entries: definitions, synonyms and lists as their source spells them, in one Parquet file."""

import gc
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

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
BLOCK_ROWS = 2**19  # more than any dictionary has, since repeated synonyms are sought within a block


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
        write_blocks(path, self.table.schema, [self.table], self.facts)


def write_blocks(path: Path, schema: pa.Schema, tables: Iterable[pa.Table], facts: dict[str, Any]) -> None:
    """`facts` is read last, so whatever makes the tables may add to it."""
    waiting = schema.empty_table()
    with pq.ParquetWriter(path, schema) as writer:
        for table in tables:
            waiting = pa.concat_tables([waiting, table])
            while len(waiting) >= BLOCK_ROWS:  # whole blocks, so that shards leave no trace
                writer.write_table(waiting.slice(0, BLOCK_ROWS).combine_chunks())
                waiting = waiting.slice(BLOCK_ROWS)
        if len(waiting):
            writer.write_table(waiting.combine_chunks())
        writer.add_key_value_metadata({_FACTS: json.dumps(facts, sort_keys=True)})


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


def read_facts(path: Path) -> dict[str, Any]:
    return dict(json.loads(pq.read_metadata(path).metadata[_FACTS]))


def read_blocks(path: Path) -> Iterator[pa.Table]:
    """A large corpus has tens of millions of lists, so stages hold one block at a time."""
    with pq.ParquetFile(path) as file:
        for block in range(file.num_row_groups):
            yield file.read_row_group(block, use_threads=False)


def read_entries(path: Path) -> Entries:
    with pq.ParquetFile(path) as file:
        return Entries(file.read(use_threads=False), read_facts(path))
