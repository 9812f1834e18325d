"""Phrases that a user wants always joined."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gramvec.corpus.delimited import read_rows
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, PUNCTUATION, UNKNOWN, Stream
from gramvec.grams.trie import Trie
from gramvec.progress import log
from gramvec.settings import Normalization
from gramvec.text.normalize import BREAK, phrase_pattern

_BLOCK = 1 << 22


def read_entries(path: Path, mode: Normalization) -> list[tuple[str, ...]]:
    """The distinct words or phrases of a list, normalised like the text, in sorted order."""
    spaced = (row.cells[0] if mode == "none" else row.cells[0].replace("_", " ") for row in read_rows(path))
    return sorted({phrase_pattern(entry, mode) for entry in spaced} - {()})


@dataclass(frozen=True)
class Kept:
    patterns: Sequence[tuple[str, ...]]  # those that occur, with BREAK where they hold punctuation
    matches: Offsets  # rows of (position, span, pattern), without overlaps

    @classmethod
    def find(cls, path: Path, stream: Stream) -> Kept:
        """At each place the longest entry wins, from left to right."""
        entries = [entry for entry in read_entries(path, stream.summary.normalize) if len(entry) > 1]
        index = {BREAK: PUNCTUATION} | stream.ids_of({word for entry in entries for word in entry})
        patterns = [entry for entry in entries if all(word in index for word in entry)]
        index["\n"] = END
        grams = np.fromiter((index[word] for pattern in patterns for word in (*pattern, "\n")), np.int64)
        trie, found, free = Trie(len(stream.counts), grams, np.arange(len(patterns)), UNKNOWN), array("q"), 0
        for first in range(0, len(stream.ids), _BLOCK):
            labels = trie.longest(stream.ids, first, min(_BLOCK, len(stream.ids) - first))
            places = np.flatnonzero(labels >= 0)
            for at, label in zip((first + places).tolist(), labels[places].tolist(), strict=True):
                if at >= free:
                    found.extend((at, len(patterns[label]), label))
                    free = at + len(patterns[label])
        matches = np.array(found, np.int64).reshape(-1, 3)
        used, matches[:, 2] = np.unique(matches[:, 2], return_inverse=True)
        occurring = [patterns[label] for label in used]
        if absent := sorted(set(entries) - set(occurring)):
            examples = ", ".join(f"{spelled(entry)!r:.60}" for entry in absent[:5])
            log.warning("%d of the phrases in %s never occur on their own, such as %s", len(absent), path, examples)
        return cls(occurring, matches)


def spelled(pattern: Sequence[str]) -> str:
    return " ".join(word for word in pattern if word)
