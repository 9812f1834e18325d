"""Stages that extract the lists of one part of a corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gramvec.corpus.read import read_text
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.knowledge.entries import SCHEMA, Entries
from gramvec.knowledge.rules import RULES, find_lists
from gramvec.knowledge.tagged import Tagged, from_vertical, through_tagger
from gramvec.settings import Reading
from gramvec.signals.tagger import Tagger

# A part's lists also have the number of words from the part's start to their end.
_PART_SCHEMA = SCHEMA.append(pa.field("words", pa.int64()))


def extract_part(
    out: Path, job: Job, *, files: list[Path], tagger: Path, reading: Reading, max_tokens: int | None
) -> None:
    extract(through_tagger(read_text(files, reading), Tagger.load(tagger)), max_tokens, job.threads).write(out)


def extract_vertical(out: Path, job: Job, *, corpus: Path, encoding: str) -> None:
    extract(from_vertical(corpus, encoding), None, job.threads).write(out)


def extract(blocks: Iterable[Tagged], max_tokens: int | None = None, threads: int = 1) -> Entries:
    """The lists of at least the first `max_tokens` words."""
    words = 0

    def counted() -> Iterator[tuple[Tagged, int]]:
        nonlocal words
        for block in blocks:
            yield block, words
            words += int(np.count_nonzero(block.is_word))
            if max_tokens is not None and words >= max_tokens:
                return

    tables = list(in_order(lambda item: _lists(*item), counted(), threads))
    return Entries(pa.concat_tables([_PART_SCHEMA.empty_table(), *tables]), {"source": "lists", "words": words})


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
