"""Passages of the documents, as they were written, around chosen uses of a term."""

import re
import string
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.contexts import Contexts
from gramvec.comparison.survey import group_means
from gramvec.comparison.uses import GroupedText, Uses
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import mapped
from gramvec.kernels.jit import kernel
from gramvec.kernels.product import product
from gramvec.modes import Normalization
from gramvec.text.normalize import TOKEN_SPACE, words

_CANDIDATES = 1_000  # uses in each group
_SIDE = 110  # characters

# ASCII letters, with these marks around them, are one word by any rules. A table gives the state after each byte.
_SPACE, _OPENING, _LETTERS, _CLOSING, _OTHER = range(5)
_STATES = np.full((5, 256), _OTHER, np.uint8)
_STATES[:, list(string.whitespace.encode())] = _SPACE
_STATES[_SPACE : _OPENING + 1, list(b'("')] = _OPENING
_STATES[_SPACE : _LETTERS + 1, list(string.ascii_letters.encode())] = _LETTERS
_STATES[_LETTERS : _CLOSING + 1, list(b'.,;:!?)"')] = _CLOSING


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


class _Pieces(NamedTuple):
    """A document, parted at its spaces."""

    label: str
    text: bytes
    starts: Offsets  # of each piece, and the end of the text
    words: Offsets  # up to the end of each piece


class Texts:
    """A file of documents, each a line with its label and then its text."""

    def __init__(self, path: Path, offsets: Offsets, mode: Normalization) -> None:
        self._data, self._offsets = mapped(path, np.uint8), offsets
        self._words_in = cache(lambda piece: len(words(piece.decode(), mode)))
        self._pieces = lru_cache(4)(self._read)

    def passage(self, document: int, words_before: int, term: str, length: int) -> Passage:
        """Around the `length` words of `term` that follow so many others."""
        label, text, starts, ends = self._pieces(document)
        first, last = ends.searchsorted([words_before, words_before + length - 1], "right").tolist()
        cuts = starts.take([first - _SIDE, first, last + 1, last + _SIDE], mode="clip").tolist()
        before, match, after = (
            b" ".join(text[start:end].split()).decode().replace(TOKEN_SPACE, " ") for start, end in pairwise(cuts)
        )
        # Pieces hold punctuation too or, in a script without spaces, whole sentences.
        if found := re.search(r"\W*".join(map(re.escape, term.split(" "))), match, re.IGNORECASE):
            before, after = f"{before} {match[: found.start()]}", f"{match[found.end() :]} {after}"
            match = found[0]
        else:
            before, after = f"{before} ", f" {after}"
        return Passage(label, _shortened(before[::-1])[::-1], match, _shortened(after))

    def _read(self, document: int) -> _Pieces:
        record = self._data[self._offsets[document] : self._offsets[document + 1]].tobytes()
        label, _, text = record.partition(b"\n")
        starts, counts = np.empty((2, len(text) // 2 + 2), np.int64)
        size = _list_pieces(np.frombuffer(text, np.uint8), _STATES, starts, counts)
        odd = np.flatnonzero(counts[:size] == 0)
        spans = zip(starts[odd].tolist(), starts[odd + 1].tolist(), strict=True)
        counts[odd] = [self._words_in(text[start:end].rstrip()) for start, end in spans]
        return _Pieces(label.decode(), text, starts[: size + 1], counts[:size].cumsum())


@kernel
def _list_pieces(text: NDArray[np.uint8], states: NDArray[np.uint8], starts: Offsets, is_plain: Offsets) -> int:
    """Where each piece between spaces starts, and whether it is surely one word. Gives their number."""
    size, state = 0, np.uint8(_SPACE)
    for at in range(len(text)):
        before, state = state, states[state, text[at]]
        starts[np.uint64(size)] = at
        size += (before == _SPACE) & (state != _SPACE)
        if state != _SPACE:
            is_plain[np.uint64(size - 1)] = (state == _LETTERS) | (state == _CLOSING)
    starts[size] = len(text)
    return size


def _shortened(text: str) -> str:
    """Cut at a space, if there is one."""
    if len(text := text.rstrip()) <= _SIDE:
        return text
    space = text.rfind(" ", _SIDE // 2, _SIDE)
    return text[: space if space > 0 else _SIDE] + "…"
