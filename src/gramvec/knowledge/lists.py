"""Stages that extract the lists of one part of a corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gramvec.annotation.tagger import Tagger
from gramvec.corpus.read import read_text
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.knowledge.entries import SCHEMA, write_blocks
from gramvec.knowledge.rules import RULES, find_lists
from gramvec.knowledge.tagged import Tagged, from_vertical, through_tagger
from gramvec.room import MIB, fit
from gramvec.settings import Reading

# A part's lists also have the number of words from the part's start to their end.
_PART_SCHEMA = SCHEMA.append(pa.field("words", pa.int64()))
_HELD, _A_THREAD = 380 * MIB, 24 * MIB  # the tagger, a full lexicon and a block of lists


def extract_lists(
    out: Path, job: Job, *, files: list[Path], tagger: Path, reading: Reading, max_tokens: int | None
) -> None:
    """Stage: the lists of plain text."""
    threads = fit(job, f"finding lists in {files[0].name}", _HELD, _A_THREAD).threads
    extract(out, through_tagger(read_text(files, reading), Tagger.load(tagger)), max_tokens, threads)


def extract_tagged_lists(out: Path, job: Job, *, corpus: Path, encoding: str) -> None:
    """Stage: the lists of a tagged corpus."""
    extract(out, from_vertical(corpus, encoding), None, fit(job, "finding lists", _HELD, _A_THREAD).threads)


def extract(out: Path, blocks: Iterable[Tagged], max_tokens: int | None = None, threads: int = 1) -> None:
    """Write the lists of at least the first `max_tokens` words."""
    facts: dict[str, Any] = {"source": "lists", "words": 0}

    def counted() -> Iterator[tuple[Tagged, int]]:
        for block in blocks:
            yield block, facts["words"]
            facts["words"] += int(np.count_nonzero(block.is_word))
            if max_tokens is not None and facts["words"] >= max_tokens:
                return

    write_blocks(out, _PART_SCHEMA, in_order(lambda item: _lists(*item), counted(), threads), facts)


def _lists(block: Tagged, words_before: int) -> pa.Table:
    spans, ends, rules = find_lists(block.roles())
    lengths = spans[:, 1] - spans[:, 0]
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    places = np.arange(offsets[-1]) + np.repeat(spans[:, 0] - offsets[:-1], lengths)
    words = pa.array(list(map(block.tokens.__getitem__, block.ids[places].tolist())), pa.string())
    items = pc.binary_join(pa.ListArray.from_arrays(offsets, words), " ")
    columns = [
        pa.repeat("lists", len(ends)),
        pa.nulls(len(ends), pa.string()),
        np.zeros(len(ends), np.int16),
        pa.array(RULES).take(rules),
        pa.ListArray.from_arrays(np.concatenate([[0], ends]), items),
        words_before + np.cumsum(block.is_word, dtype=np.int32)[spans[ends - 1, 1] - 1].astype(np.int64),
    ]
    return pa.table(columns, schema=_PART_SCHEMA)
