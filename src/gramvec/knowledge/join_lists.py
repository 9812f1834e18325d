"""Joining the lists of a corpus's parts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gramvec.job import Job
from gramvec.knowledge.entries import SCHEMA, read_blocks, read_facts, write_blocks
from gramvec.room import MIB, fit, require_disk


def gather_lists(out: Path, job: Job, *, parts: list[Path], corpus: str, max_tokens: int | None) -> None:
    """Stage: in text order, the lists that end within the first `max_tokens` words."""
    size, most = sum(part.stat().st_size for part in parts), max_tokens or 2**62
    fit(job, "gathering lists", min(12 * size, 200 * MIB))
    require_disk(out, "gathering lists", min(size // 2, most // 10))
    facts: dict[str, Any] = {"source": "lists", "corpus": corpus, "words": 0, "lists": 0}

    def kept() -> Iterator[pa.Table]:
        for part in parts:
            for block in read_blocks(part):
                lists = block.filter(pc.less_equal(block["words"], most - facts["words"]))
                facts["lists"] += len(lists)
                yield lists.select(SCHEMA.names).cast(SCHEMA)
            facts["words"] = min(most, facts["words"] + read_facts(part)["words"])

    write_blocks(out, SCHEMA, kept(), facts)
