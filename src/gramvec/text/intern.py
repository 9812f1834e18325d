"""Numbering the distinct space-separated pieces of UTF-8 text, in order of first appearance."""

import string
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.modes import UNICODE_MODES, Normalization, mode_and_language
from gramvec.text.folding import DOTLESS_I
from gramvec.text.marks import END, PUNCTUATION

Bytes = NDArray[np.uint8]
_WORD, _EDGE, _SPACE, _NEWLINE = range(4)
_STOP = ord(".")
_EXACT_BYTES = 7  # up to this length a piece's key is the piece itself


class Alphabet(NamedTuple):
    classes: Bytes
    folded: Bytes
    keeps_stop: bool  # whether the last full stop of U.S. belongs to the piece

    @classmethod
    def of(cls, mode: Normalization) -> "Alphabet":
        """Does the ASCII part of normalising: lower case, and punctuation at the edges of a piece."""
        classes, folded = np.full(256, _WORD, np.uint8), np.arange(256, dtype=np.uint8)
        mode, language = mode_and_language(mode)
        if mode != "none":
            classes[list((string.punctuation + (string.digits if mode == "letters" else "")).encode())] = _EDGE
        if mode in UNICODE_MODES:
            classes[list(b"#@+")] = _WORD
        if mode not in ("none", "cased"):
            folded[list(string.ascii_uppercase.encode())] += 32
        if language in DOTLESS_I:
            folded[ord("I")] = ord("I")
        classes[list(string.whitespace.encode())] = _SPACE
        classes[ord("\n")] = _NEWLINE
        return cls(classes, folded, mode in UNICODE_MODES)


@inline
def _home(key: np.uint64, slots: int) -> np.uint64:
    return ((key * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & np.uint64(slots - 1)


@inline
def _holds_stop(text: Bytes, first: np.uint64, last: np.uint64) -> bool:
    found = False
    for at in range(first, last):
        found |= text[at] == _STOP
    return found


@kernel
def _scan(
    text: Bytes,
    classes: Bytes,
    folded: Bytes,
    keeps_stop: bool,
    table: NDArray[np.uint64],
    spelling: Bytes,
    starts: NDArray[np.int64],
    ids: NDArray[np.int32],
    at: int,
    made: int,
    known: int,
) -> tuple[int, int, int]:
    """Go on from byte `at` until the text ends or the table is half full. The text ends in white space."""
    one, slots = np.uint64(1), len(table)
    here, out, size = np.uint64(at), np.uint64(made), np.uint64(len(text))
    while here < size and 2 * known < slots:
        kind = classes[text[here]]
        if kind != _WORD:
            ids[out] = END if kind == _NEWLINE else PUNCTUATION
            out += np.uint64(kind != _SPACE)
            here += one
            continue
        first = last = here
        key = rolling = np.uint64(0)
        while kind <= _EDGE:
            rolling = rolling * np.uint64(257) + np.uint64(folded[text[here]]) + one
            here += one
            if kind == _WORD:
                key, last = rolling, here
            kind = classes[text[here]]
        if last < here and keeps_stop and text[last] == _STOP and _holds_stop(text, first, last):
            key, last = key * np.uint64(257) + np.uint64(_STOP) + one, last + one
        length = np.int64(last - first)
        if length > _EXACT_BYTES:
            key |= one << np.uint64(63)
        slot = _home(key, slots)
        while table[slot, 0]:
            if table[slot, 0] == key:
                if length <= _EXACT_BYTES:
                    break
                start, end = starts[table[slot, 1]], starts[table[slot, 1] + one]
                same = end - start - 1 == length
                for i in range(length if same else 0):
                    same &= spelling[np.uint64(start + i)] == folded[text[first + np.uint64(i)]]
                if same:
                    break
            slot = (slot + one) & np.uint64(slots - 1)
        if not table[slot, 0]:
            table[slot, 0], table[slot, 1] = key, known
            for i in range(length):
                spelling[starts[known] + i] = folded[text[first + np.uint64(i)]]
            spelling[starts[known] + length] = 10
            starts[known + 1] = starts[known] + length + 1
            known += 1
        ids[out], ids[out + one] = table[slot, 1], PUNCTUATION
        out += one + np.uint64(last < here)
        here += np.uint64(kind == _SPACE)
    return np.int64(here), np.int64(out), known  # type: ignore[return-value]


@kernel
def _rehash(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> None:
    for entry in range(len(old)):
        if old[entry, 0]:
            slot = _home(old[entry, 0], len(new))
            while new[slot, 0]:
                slot = (slot + np.uint64(1)) & np.uint64(len(new) - 1)
            new[slot, 0], new[slot, 1] = old[entry, 0], old[entry, 1]


@kernel
def _copy_lines(spelling: Bytes, starts: NDArray[np.int64], ids: NDArray[np.int64], out: Bytes) -> None:
    made = 0
    for piece in ids:
        for at in range(starts[piece], starts[piece + 1]):
            out[made] = spelling[at]
            made += 1


def _copied(text: Bytes, starts: NDArray[np.int64], places: NDArray[np.int64]) -> bytes:
    out = np.empty(int((starts[places + 1] - starts[places]).sum()), np.uint8)
    _copy_lines(text, starts, places, out)
    return out.tobytes()


def chosen_lines(lines: bytes, *choices: NDArray[np.int64]) -> list[bytes]:
    """For each choice of line numbers, those lines."""
    text = np.frombuffer(bytearray(lines), np.uint8)  # writable, so that one compiled kernel serves
    starts = np.append(0, 1 + np.flatnonzero(text == ord("\n")))
    return [_copied(text, starts, places) for places in choices]


class Interner:
    """A growing table of pieces. One thread at a time may use it."""

    def __init__(self, mode: Normalization = "none") -> None:
        self._alphabet = Alphabet.of(mode)
        self._table = np.zeros((1 << 17, 2), np.uint64)
        self._starts = np.zeros(len(self._table) // 2 + 1, np.int64)
        self._spelling = np.empty(0, np.uint8)
        self.size = 0

    def add(self, text: bytes) -> NDArray[np.int32]:
        """The id of each piece, with END at line ends and PUNCTUATION for what was stripped."""
        data = np.frombuffer(text if text[-1:].isspace() else text + b" ", np.uint8)
        used = int(self._starts[self.size])
        if used + len(data) > len(self._spelling):
            self._spelling, old = np.empty(2 * used + len(data), np.uint8), self._spelling
            self._spelling[:used] = old[:used]
        ids, at, made = np.empty(len(data) + 1, np.int32), 0, 0
        while True:
            tables = *self._alphabet, self._table, self._spelling, self._starts
            at, made, self.size = _scan(data, *tables, ids, at, made, self.size)
            if at == len(data):
                return ids[:made]
            self._table, full = np.zeros((2 * len(self._table), 2), np.uint64), self._table
            self._starts = np.resize(self._starts, len(self._table) // 2 + 1)
            _rehash(full, self._table)

    @property
    def peak_bytes(self) -> int:
        """The most memory that it would take to grow once more."""
        return 3 * (self._table.nbytes + self._starts.nbytes) + 2 * int(self._starts[self.size])

    def spelling(self, first: int = 0) -> bytes:
        """The pieces from id `first` on, one a line."""
        return self._spelling[self._starts[first] : self._starts[self.size]].tobytes()

    def spelling_of(self, ids: NDArray[np.int64]) -> bytes:
        """These pieces, one a line."""
        return _copied(self._spelling, self._starts, ids)

    def longest(self, first: int) -> int:
        """Bytes in the longest piece from id `first` on."""
        return int(np.diff(self._starts[first : self.size + 1]).max(initial=1)) - 1
