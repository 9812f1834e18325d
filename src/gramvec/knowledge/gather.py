"""Joining the lists of a corpus's parts."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gramvec.job import Job
from gramvec.knowledge.entries import SCHEMA, Entries, read_entries


def gather_lists(out: Path, job: Job, *, parts: list[Path], corpus: str, max_tokens: int | None) -> None:
    """Keep, in text order, the lists that end within the first `max_tokens` words."""
    tables, words = [SCHEMA.empty_table()], 0
    for part in parts:
        table, facts = read_entries(part)
        if max_tokens is not None:
            table = table.filter(pc.less_equal(table["words"], max_tokens - words))
        tables.append(table.select(SCHEMA.names).cast(SCHEMA))
        words += facts["words"]
    lists = pa.concat_tables(tables)
    words = min(words, max_tokens or words)
    Entries(lists, {"source": "lists", "corpus": corpus, "words": words, "lists": len(lists)}).write(out)
