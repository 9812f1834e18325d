"""A tag and a synset for each word of a token stream. Every vocabulary of combined features shares them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import PUNCTUATION, Ids, Stream
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.progress import log, progress
from gramvec.signals.senses import NO_SENSE, Disambiguator
from gramvec.signals.tagger import NO_TAG, Tagger
from gramvec.signals.tagging import STRETCH, StreamTagger
from gramvec.signals.wordnet import ALSO_SEE, HYPERNYM, SIMILAR_TO, WordNet

BLOCK = 64 * STRETCH  # places in the stream that a thread takes at a time
PART_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}  # by how a tag begins; other words get no synset


@dataclass(frozen=True)
class Annotation:
    """A folder with a tag and a sense for each place in a stream. Senses are WordNet's synset numbers."""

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
        return np.asarray(np.memmap(self.tags_file, np.uint8, "r"))

    @cached_property
    def senses(self) -> Ids:
        return np.asarray(np.memmap(self.senses_file, np.int32, "r"))

    @cached_property
    def tables(self) -> dict[str, NDArray[Any]]:
        """`tag_names` and `tag_counts`; the `synsets` that occur, their `synset_names` and `synset_counts`;
        and the synsets `related` to each sense, from `related_starts[sense]` to the next start."""
        with np.load(self.tables_file) as arrays:
            return dict(arrays)


def blocks(length: int) -> list[slice]:
    return [slice(start, min(start + BLOCK, length)) for start in range(0, length, BLOCK)]


def annotate(out: Path, job: Job, *, stream: Path, tagger: Path, wordnet: Path, disambiguator: str) -> None:
    """Stage: the Annotation of a word stream."""
    words = Stream(stream)
    write_annotation(out, job, words.ids, words.tokens, Tagger.load(tagger), WordNet.load(wordnet), disambiguator)


def write_annotation(
    out: Path, job: Job, ids: Ids, tokens: list[str], tagger: Tagger, wordnet: WordNet, method: str
) -> Annotation:
    out.mkdir()
    annotation, parts = Annotation(out), list(PART_OF_TAG.values())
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

    tagged = in_order(tag, blocks(len(ids)), job.threads)
    tag_counts = _write(annotation.tags_file, tagged, len(tagger.tags), "Tagging", len(ids))

    words, word_parts = np.nonzero(seen[:, :-1])
    entry_of = np.full(seen.shape, -1, np.int32)
    entry_of[words, word_parts] = np.arange(len(words))
    entries = [(tokens[word], parts[part]) for word, part in zip(words.tolist(), word_parts.tolist(), strict=True)]
    disambiguator, all_tags = Disambiguator(wordnet, method, tokens, entries), annotation.tags

    def disambiguate(block: slice) -> Ids:
        # Runs of punctuation are single ids, so twice the reach holds enough words.
        margin = min(block.start, 2 * disambiguator.reach)
        around = slice(block.start - margin, block.stop + 2 * disambiguator.reach)
        kept = ids[around] != PUNCTUATION
        context, senses = ids[around][kept], np.full(len(kept), NO_SENSE, np.int32)
        senses[kept] = disambiguator.choose(context, entry_of[context, part_of_tag[all_tags[around][kept]]])
        return senses[margin:][: block.stop - block.start]

    chosen = in_order(disambiguate, blocks(len(ids)), job.threads)
    sense_counts = _write(annotation.senses_file, chosen, len(wordnet), "Choosing senses", len(ids))
    tag_tables: dict[str, Any] = {"tag_names": [f"<{name}>" for name in tagger.tags], "tag_counts": tag_counts}
    np.savez(annotation.tables_file, **tag_tables, **_synset_tables(wordnet, sense_counts))
    log.debug("Tagged %s words, and chose a sense for %s", f"{tag_counts.sum():,}", f"{sense_counts.sum():,}")
    return annotation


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
    rows = [
        wordnet.related(sense, HYPERNYM, SIMILAR_TO, ALSO_SEE) if count else []
        for sense, count in enumerate(sense_counts.tolist())
    ]
    sizes, related = np.array([len(row) for row in rows]), np.array([to for row in rows for to in row], np.int32)
    counts = sense_counts.copy()
    np.add.at(counts, related, np.repeat(sense_counts, sizes))
    synsets = np.flatnonzero(counts)
    return {
        "synsets": synsets,
        "synset_names": np.array([wordnet.name(synset) for synset in synsets.tolist()], str),
        "synset_counts": counts[synsets],
        "related_starts": np.r_[0, np.cumsum(sizes)],
        "related": related,
    }
