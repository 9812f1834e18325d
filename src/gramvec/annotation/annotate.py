"""A tag and a synset for each word of a token stream. Every vocabulary of combined features shares them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.senses import NO_SENSE, Disambiguator
from gramvec.annotation.tagger import NO_TAG, Tagger
from gramvec.annotation.tagging import STRETCH, StreamTagger
from gramvec.annotation.wordnet import ALSO_SEE, HYPERNYM, SIMILAR_TO, WordNet
from gramvec.corpus.stream import PUNCTUATION, Ids, Stream, mapped
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.progress import log, progress
from gramvec.room import MIB, fit, require_disk

BLOCK = 64 * STRETCH  # places in the stream that a thread takes at a time
PART_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}  # by how a tag begins; other words get no synset


@dataclass(frozen=True)
class Annotation:
    """A folder with a tag and a sense for each place in one shard of a stream. Senses are WordNet's synset numbers."""

    folder: Path

    @property
    def tags_file(self) -> Path:
        return self.folder / "tags.uint8"

    @property
    def senses_file(self) -> Path:
        return self.folder / "senses.int32"

    @property
    def tables_file(self) -> Path:
        return self.folder / "tables.npz"

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        return mapped(self.tags_file, np.uint8)

    @cached_property
    def senses(self) -> Ids:
        return mapped(self.senses_file, np.int32)

    @cached_property
    def tables(self) -> dict[str, NDArray[Any]]:
        """`tag_names`, and the counts of each tag and each sense; the `synsets` that occur and their `synset_names`;
        and the `links` (sense, related synset) of each sense that occurs."""
        with np.load(self.tables_file) as arrays:
            return dict(arrays)


def blocks(places: range) -> list[slice]:
    return [slice(start, min(start + BLOCK, places.stop)) for start in places[::BLOCK]]


def annotate(
    out: Path, job: Job, *, stream: Path, tagger: Path, wordnet: Path, disambiguator: str, shard: int, shards: int
) -> None:
    """Stage: the Annotation of one shard of a word stream."""
    words = Stream(stream)
    stretches = -(-len(words.ids) // STRETCH)
    places = range(*(min(len(words.ids), stretches * end // shards * STRETCH) for end in (shard, shard + 1)))
    require_disk(out, "annotating", 5 * len(places))
    held = (300 if disambiguator == "lesk" else 600) * MIB + 400 * len(words.counts)
    threads = fit(job, "annotating", held, 16 * MIB + 12 * len(words.counts), "set max_tokens").threads
    lexicons = Tagger.load(tagger), WordNet.load(wordnet)
    write_annotation(out, threads, words.ids, places, words.tokens, *lexicons, disambiguator)


def write_annotation(
    out: Path, threads: int, ids: Ids, places: range, tokens: list[str], tagger: Tagger, wordnet: WordNet, method: str
) -> None:
    out.mkdir()
    annotation = Annotation(out)
    parts = list(PART_OF_TAG.values())
    part_of_tag = np.full(NO_TAG + 1, len(parts), np.int32)  # one past the last stands for none
    for part, beginning in enumerate(PART_OF_TAG):
        part_of_tag[[number for number, tag in enumerate(tagger.tags) if tag.startswith(beginning)]] = part

    # Tags come first, so that senses are looked up only for the parts of speech that each word really has.
    stream_tagger = StreamTagger(tagger, wordnet, tokens)
    seen = np.zeros((len(tokens) + 2, len(parts) + 1), bool)  # the last two rows take the breaks

    def tag(block: slice) -> NDArray[np.uint8]:
        tags = stream_tagger.tag(ids, block.start, block.stop)
        seen[ids[block], part_of_tag[tags]] = True
        return tags

    tagged = in_order(tag, blocks(places), threads)
    tag_counts = _write(annotation.tags_file, tagged, len(tagger.tags), "Tagging", len(places))

    words, word_parts = np.nonzero(seen[:, :-1])
    entry_of = np.full(seen.shape, -1, np.int32)
    entry_of[words, word_parts] = np.arange(len(words))
    entries = [(tokens[word], parts[part]) for word, part in zip(words.tolist(), word_parts.tolist(), strict=True)]
    disambiguator = Disambiguator(wordnet, method, tokens, entries)
    tags = annotation.tags

    def disambiguate(block: slice) -> Ids:
        # Runs of punctuation are single ids, so twice the reach holds enough words.
        margin = min(block.start, 2 * disambiguator.reach)
        around = ids[block.start - margin : block.stop + 2 * disambiguator.reach]
        inside = slice(margin, margin + block.stop - block.start)
        kept = around != PUNCTUATION
        due = np.full(len(around), -1, np.int32)
        senses = np.full(len(around), NO_SENSE, np.int32)
        due[inside] = entry_of[ids[block], part_of_tag[tags[block.start - places.start : block.stop - places.start]]]
        senses[kept] = disambiguator.choose(around[kept], due[kept])
        return senses[inside]

    chosen = in_order(disambiguate, blocks(places), threads)
    sense_counts = _write(annotation.senses_file, chosen, len(wordnet), "Choosing senses", len(places))
    counts: dict[str, Any] = {"tag_counts": tag_counts, "sense_counts": sense_counts}
    tag_names = [f"<{name}>" for name in tagger.tags]
    np.savez(annotation.tables_file, tag_names=tag_names, **counts, **_synset_tables(wordnet, sense_counts))
    log.debug("Tagged %s words, and chose a sense for %s", f"{tag_counts.sum():,}", f"{sense_counts.sum():,}")


def _write(path: Path, arrays: Iterator[NDArray[Any]], size: int, doing: str, length: int) -> NDArray[np.int64]:
    """Write arrays one after another, and count their values from 0 to size - 1."""
    counts = np.zeros(size, np.int64)
    with path.open("wb") as file, progress(doing, length, "tokens") as bar:
        for array in arrays:
            file.write(array.tobytes())
            counts += np.bincount(np.add(array, 1, dtype=np.intp), minlength=size + 1)[1 : size + 1]
            bar.update(len(array))
    return counts


def _synset_tables(wordnet: WordNet, sense_counts: NDArray[np.int64]) -> dict[str, Any]:
    """A synset occurs where it is chosen, and where it is related to the one chosen."""
    senses = np.flatnonzero(sense_counts)
    links = [(sense, to) for sense in senses.tolist() for to in wordnet.related(sense, HYPERNYM, SIMILAR_TO, ALSO_SEE)]
    synsets = np.union1d(senses, np.array([to for _, to in links], np.int64))
    names = np.array([wordnet.name(synset) for synset in synsets.tolist()], str)
    return {"synsets": synsets, "synset_names": names, "links": np.array(links, np.int32).reshape(-1, 2)}
