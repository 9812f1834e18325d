"""Combined features: each word's grams, tag, synset and related synsets, as overlapping Signals.

The signals of a word follow each other, in that order. Beside each is its span: the number of its first word (modulo
2**16), its length in words, and its weight.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.annotate import Annotation, blocks
from gramvec.annotation.tagger import NO_TAG
from gramvec.corpus.signals import FULL_WEIGHT, SPAN, Signals
from gramvec.corpus.stream import END, Ids
from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.threads import in_order
from gramvec.progress import log, progress
from gramvec.room import MIB, fit, require_disk

RELATED_WEIGHT = FULL_WEIGHT // 2
_LEFT_OUT = -1
_OF_TOKENIZING = ("tokens", "text_in_phrases")  # facts that do not hold where grams overlap


class _Tables(NamedTuple):
    """The signal id, or _LEFT_OUT, of each gram, tag and synset; and what leads from one to another."""

    grams: Ids
    tags: Ids
    synsets: Ids
    shorter: Ids
    lengths: Ids
    related_starts: NDArray[np.int64]
    related: Ids


def combine_signals(out: Path, job: Job, *, grams: Path, annotations: list[Path], synsets: int) -> None:
    """Stage: Signals for all of `grams`, every tag in use and the commonest `synsets`."""
    text = Lattice(grams)
    shards = list(map(Annotation, annotations))
    threads = fit(job, "combining features", 64 * MIB + 400 * len(text.counts), 16 * MIB).threads
    tokens, kinds, counts, tables = _vocabulary(text, shards, synsets)
    require_disk(out, "combining features", (4 + SPAN.itemsize) * int(counts.sum()))
    ids = text.ids
    longest = int(tables.lengths.max(initial=0))
    with_related = np.r_[np.diff(tables.related_starts) + 1, 0]  # the last is for NO_SENSE
    ends = np.cumsum([len(shard.tags) for shard in shards])
    tasks = [
        (own[block], shard.tags[block], shard.senses[block])
        for shard, own in zip(shards, np.split(ids, ends), strict=False)
        for block in blocks(range(len(own)))
    ]

    def interleave(task: tuple[Ids, NDArray[np.uint8], Ids]) -> tuple[Ids, NDArray[np.void], int]:
        room = (longest + 1) * len(task[0]) + with_related[task[2]].sum()
        signals, spans = np.empty(room, np.int32), np.empty(room, SPAN)
        size, words = _interleave(*task, tables, signals, spans)
        return signals[:size], spans[:size], words

    out.mkdir()
    result = Signals(out)
    start = 0
    with (
        result.ids_file.open("wb") as ids_file,
        result.spans_file.open("wb") as spans_file,
        progress("Combining features", len(ids), "tokens") as bar,
    ):
        for signals, spans, words in in_order(interleave, tasks, threads):
            spans["start"] += np.uint16(start % 2**16)
            ids_file.write(signals.data)
            spans_file.write(spans.view(np.uint8).data)
            start += words
            bar.update(words)
    result.write_vocabulary(tokens, text.summary, counts=counts, uses=counts, kinds=kinds)
    statistics = text.phrase_statistics.items()
    result.write_phrase_statistics({name: value for name, value in statistics if name not in _OF_TOKENIZING})
    log.debug("Made %s signals of %s words", f"{counts.sum():,}", f"{start:,}")


def _merged(shards: list[Annotation]) -> dict[str, NDArray[Any]]:
    """The tables of the whole stream. A synset counts where it is chosen, and where it is related to the one chosen."""
    tables = [shard.tables for shard in shards]
    tag_counts, chosen = (np.sum([table[name] for table in tables], axis=0) for name in ("tag_counts", "sense_counts"))
    synsets, names, links = (np.concatenate([t[name] for t in tables]) for name in ("synsets", "synset_names", "links"))
    links = links[np.sort(np.unique(links, axis=0, return_index=True)[1])]
    senses, related = links[np.argsort(links[:, 0], kind="stable")].T
    synsets, firsts = np.unique(synsets, return_index=True)
    counts = chosen.copy()
    np.add.at(counts, related, chosen[senses])
    return {
        "tag_names": tables[0]["tag_names"],
        "tag_counts": tag_counts,
        "synsets": synsets,
        "synset_names": names[firsts],
        "synset_counts": counts[synsets],
        "related_starts": np.searchsorted(senses, np.arange(len(chosen) + 1)),
        "related": related.copy(),
    }


def _vocabulary(
    grams: Lattice, shards: list[Annotation], synsets: int
) -> tuple[list[str], NDArray[np.str_], NDArray[np.int64], _Tables]:
    """Tokens, kinds and counts, commonest first."""
    notes = _merged(shards)
    lengths = grams.lengths.astype(np.int32)
    tags = np.flatnonzero(notes["tag_counts"])
    chosen = np.argsort(-notes["synset_counts"], kind="stable")[:synsets]
    labels = [*notes["tag_names"][tags].tolist(), *notes["synset_names"][chosen].tolist()]
    # Text that is not normalised may hold words spelled like labels; two rows cannot share a spelling.
    taken = set(labels)
    free = np.flatnonzero([token not in taken for token in grams.tokens])

    tokens = [*(grams.tokens[gram] for gram in free.tolist()), *labels]
    kinds = np.r_[np.where(lengths[free] > 1, "phrase", "word"), ["tag"] * len(tags), ["synset"] * len(chosen)]
    counts = np.r_[grams.counts[free], notes["tag_counts"][tags], notes["synset_counts"][chosen]]
    order = np.argsort(-counts, kind="stable")
    ranks = np.split(np.argsort(order, kind="stable"), [len(free), len(free) + len(tags)])

    sizes = len(lengths), len(notes["tag_counts"]), len(notes["related_starts"]) - 1
    gram_ids, tag_ids, synset_ids = (np.full(size, _LEFT_OUT, np.int32) for size in sizes)
    gram_ids[free], tag_ids[tags], synset_ids[notes["synsets"][chosen]] = ranks
    shorter = grams.shorter.astype(np.int32)
    tables = _Tables(gram_ids, tag_ids, synset_ids, shorter, lengths, notes["related_starts"], notes["related"])
    return [tokens[row] for row in order.tolist()], kinds[order], counts[order], tables


@inline
def _put(signals: Ids, spans: NDArray[np.void], at: int, signal: int, start: int, length: int, halves: int) -> int:
    """Write a signal at a place, and return the next free one."""
    signals[at] = signal
    spans[at]["start"], spans[at]["length"], spans[at]["halves"] = start, length, halves
    return at + (signal != _LEFT_OUT)


@kernel
def _interleave(
    grams: Ids, tags: NDArray[np.uint8], senses: Ids, tables: _Tables, signals: Ids, spans: NDArray[np.void]
) -> tuple[int, int]:
    """Returns the numbers of signals and of words. A word outside the vocabulary keeps its place, tag and synset."""
    at = words = 0
    for place in range(len(grams)):
        gram, sense = grams[place], senses[place]
        if gram == END:
            _put(signals, spans, at, END, words, 1, FULL_WEIGHT)
            at += 1
        elif tags[place] != NO_TAG:
            while gram >= 0:
                at = _put(signals, spans, at, tables.grams[gram], words, tables.lengths[gram], FULL_WEIGHT)
                gram = tables.shorter[gram]
            at = _put(signals, spans, at, tables.tags[tags[place]], words, 1, FULL_WEIGHT)
            if sense >= 0:
                at = _put(signals, spans, at, tables.synsets[sense], words, 1, FULL_WEIGHT)
                for link in range(tables.related_starts[sense], tables.related_starts[sense + 1]):
                    at = _put(signals, spans, at, tables.synsets[tables.related[link]], words, 1, RELATED_WEIGHT)
            words += 1
    return at, words
