"""From entries to terms. Each distinct piece of text is normalised once."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gramvec.job import Job
from gramvec.knowledge.entries import Entries, read_blocks, read_facts
from gramvec.knowledge.terms import NONE, Terms
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Normalization
from gramvec.text.normalize import words

_DICTIONARY_KINDS = ("definitions", "synonyms")


def number_terms(out: Path, job: Job, *, entries: Path, normalize: Normalization) -> None:
    """Stage: the Terms of each block of entries."""
    size, facts = entries.stat().st_size, read_facts(entries)
    fit(job, f"numbering {facts['source']}", min(30 * size, 300 * MIB))
    require_disk(out, f"numbering {facts['source']}", size)
    out.touch()
    for block in read_blocks(entries):
        for terms in terms_of(Entries(block, facts), normalize):
            terms.append_to(out)


def terms_of(entries: Entries, mode: Normalization) -> Iterator[Terms]:
    for kind in sorted(pc.unique(entries.table["kind"]).to_pylist()):
        table = entries.table.filter(pc.equal(entries.table["kind"], kind))
        # A dictionary's capitals and punctuation are its own, even where the corpus keeps them.
        numbering = _Numbering("words" if mode.startswith(("none", "cased")) and kind in _DICTIONARY_KINDS else mode)
        texts, ids = _distinct(pc.fill_null(table["head"], ""))
        heads = numbering.terms(texts)[ids]
        items = pc.list_flatten(table["items"])
        if kind == "definitions":
            members, sizes = numbering.words_of_each(items)
            stand_ins = np.full(len(members), NONE, np.int32)
        else:
            texts, ids = _distinct(items)
            members, sizes = numbering.terms(texts)[ids], _sizes(table["items"])
            stand_ins = numbering.terms([_head_noun(text) if kind == "lists" else "" for text in texts])[ids]
        label_names, labels = _distinct(table["label"])
        senses = table["sense"].to_numpy()
        source, spelling = entries.facts["source"], list(numbering.numbers)[1:]
        yield Terms(source, kind, spelling, label_names, heads, senses, labels, sizes, members, stand_ins)


def _head_noun(item: str) -> str:
    """A credit card is a card, but Thames Valley is not a Valley that stands beside Essex."""
    before, _, last = item.rpartition(" ")
    return last if before and last.islower() else ""


def _distinct(texts: pa.ChunkedArray) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct texts in order of appearance, and the place of each text among them."""
    encoded = texts.dictionary_encode().combine_chunks()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()


def _sizes(lists: pa.ChunkedArray | pa.Array) -> NDArray[np.int32]:
    return np.asarray(pc.list_value_length(lists), np.int32)


class _Numbering:
    def __init__(self, mode: Normalization) -> None:
        self.mode = mode
        self.numbers: dict[str, int] = defaultdict(count().__next__, {"": NONE})

    def terms(self, texts: list[str]) -> NDArray[np.int32]:
        """Each text as one word or phrase."""
        return np.fromiter((self.numbers[self._term(text)] for text in texts), np.int32, len(texts))

    def words_of_each(self, texts: pa.ChunkedArray) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The words of all texts, and how many each has."""
        split = pc.ascii_split_whitespace(texts)
        pieces, ids = _distinct(pc.list_flatten(split))
        by_piece = [[self.numbers[word] for word in self._words(piece)] for piece in pieces]
        found = pa.array(by_piece, pa.list_(pa.int32())).take(ids)
        ends = found.offsets.to_numpy()[np.cumsum(_sizes(split))]
        return found.flatten().to_numpy(), np.diff(ends, prepend=0).astype(np.int32)

    def _words(self, text: str) -> list[str]:
        if self.mode in ("words", "letters") and text.isascii() and text.replace(" ", "").isalpha():
            return text.lower().split()  # most texts, and much faster
        return words(text, self.mode)

    def _term(self, text: str) -> str:
        if self.mode == "letters" and not text.isalpha() and any(map(str.isdigit, text)):
            return ""  # what is left of "A1" or "vitamin B12" is another term
        return " ".join(self._words(text)) if text else ""
