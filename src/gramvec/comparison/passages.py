"""Passages of the documents, as they were written, around chosen uses of a term."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gramvec.comparison.contexts import Contexts
from gramvec.comparison.survey import group_means
from gramvec.comparison.uses import GroupedText, Uses
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import mapped
from gramvec.kernels.product import product
from gramvec.modes import Normalization
from gramvec.text.normalize import TOKEN_SPACE, words

_CANDIDATES = 1_000  # uses in each group
_SIDE = 110  # characters


class Passage(NamedTuple):
    document: str
    before: str
    match: str
    after: str


def telling_uses(text: GroupedText, contexts: Contexts, term: int, uses: Uses, count: int) -> list[list[int]]:
    """For each group, the positions of the uses that are most like its own and unlike the others', one to a unit."""
    size, groups = len(text.units.sizes), text.units.groups[uses.units]
    of_groups = [np.flatnonzero(groups == group) for group in range(size)]
    some = np.sort(np.concatenate([own[:: 1 + len(own) // _CANDIDATES] for own in of_groups]))
    uses = Uses(uses.positions[some], uses.units[some])
    means = group_means(contexts.sample(text, term, uses), size)
    wanted = 2 * means - (means.sum(axis=0) - means) / (size - 1)
    each, _, numbers = contexts.means(text, term, Uses(uses.positions, np.arange(len(some), dtype=np.int32)))
    units = uses.units[numbers]
    scores = product(each, wanted.T)[np.arange(len(units)), text.units.groups[units]]
    order = np.argsort(-scores, kind="stable")
    order = order[np.sort(np.unique(units[order], return_index=True)[1])]
    positions, groups = uses.positions[numbers[order]], text.units.groups[units[order]]
    return [positions[groups == group][:count].tolist() for group in range(size)]


class _WordCounts(dict[bytes, int]):
    """Of pieces between spaces. Most have been met before."""

    def __init__(self, mode: Normalization) -> None:
        self._mode = mode

    def __missing__(self, piece: bytes) -> int:
        is_plain = piece.rstrip(b".,;:").isalpha()  # ASCII letters are one word by any rules
        self[piece] = count = 1 if is_plain else len(words(piece.decode(), self._mode))
        return count


class Texts:
    """A file of documents, each a line with its label and then its text."""

    def __init__(self, path: Path, offsets: Offsets, mode: Normalization) -> None:
        self._data, self._offsets, self._mode = mapped(path, np.uint8), offsets, mode
        self._counts = _WordCounts(mode)
        self._pieces = lru_cache(4)(self._read)

    def passage(self, document: int, words_before: int, term: str, length: int) -> Passage:
        """Around the `length` words of `term` that follow so many others."""
        label, pieces, ends = self._pieces(document)
        first, last = bisect_right(ends, words_before), bisect_right(ends, words_before + length - 1)
        before, match, after = (
            b" ".join(pieces[start:end]).decode().replace(TOKEN_SPACE, " ")
            for start, end in ((max(0, first - _SIDE), first), (first, last + 1), (last + 1, last + _SIDE))
        )
        # Pieces hold punctuation too or, in a script without spaces, whole sentences.
        if found := re.search(r"\W*".join(map(re.escape, term.split(" "))), match, re.IGNORECASE):
            before, after = f"{before} {match[: found.start()]}", f"{match[found.end() :]} {after}"
            match = found[0]
        else:
            before, after = f"{before} ", f" {after}"
        return Passage(label, _shortened(before[::-1])[::-1], match, _shortened(after))

    def _read(self, document: int) -> tuple[str, list[bytes], list[int]]:
        record = self._data[self._offsets[document] : self._offsets[document + 1]].tobytes()
        label, _, text = record.partition(b"\n")
        pieces = text.split()
        return label.decode(), pieces, list(accumulate(map(self._counts.__getitem__, pieces)))


def _shortened(text: str) -> str:
    """Cut at a space, if there is one."""
    if len(text := text.rstrip()) <= _SIDE:
        return text
    space = text.rfind(" ", _SIDE // 2, _SIDE)
    return text[: space if space > 0 else _SIDE] + "…"
