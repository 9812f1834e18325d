"""Numbering the distinct space-separated pieces of UTF-8 text, in order of first appearance."""

import string
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.unaligned import eight_bytes
from gramvec.modes import UNICODE_MODES, Normalization, mode_and_language
from gramvec.text.folding import DOTLESS_I
from gramvec.text.marks import END, PUNCTUATION

Bytes = NDArray[np.uint8]
_WORD, _EDGE, _SPACE, _NEWLINE = range(4)
_STOP = ord(".")
_BATCH = 256  # runs of bytes between spaces
_SLACK = 16  # bytes that are read from a piece's start, however short it is
# A piece's key is its head and its tail. Up to _EXACT_BYTES, they hold the piece itself: the head has its first eight
# bytes, and the tail the rest and the length. A longer piece has a hash for its head, and _LONG for its tail.
_EXACT_BYTES, _LONG = 11, 0xFF
_SLOT = np.dtype([("head", np.uint64), ("tail", np.uint32), ("id", np.int32)])  # empty if the tail is 0
_PIECE = np.dtype(
    [("head", np.uint64), ("tail", np.uint32), *((name, np.int64) for name in ("first", "size", "place"))], align=True
)
_LOW_BYTES = np.array([(1 << 8 * min(count, 8)) - 1 for count in range(_EXACT_BYTES + 1)], np.uint64)
_MIX = np.uint64(0x9E3779B97F4A7C15)
Records = NDArray[np.void]
Places = NDArray[np.int64]
Ids = NDArray[np.int32]


class Alphabet(NamedTuple):
    classes: Bytes
    folded: Bytes
    keeps_stop: bool  # whether the last full stop of U.S. belongs to the piece

    @classmethod
    def of(cls, mode: Normalization) -> Alphabet:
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


class _Table(NamedTuple):
    slots: Records
    spelling: Bytes  # the pieces, one a line; the room after them holds the batch of text that is being read
    starts: Places  # of each piece in the spelling


@inline
def _home(key: np.void, slots: int) -> np.uint64:
    mixed = key["head"] * _MIX + np.uint64(key["tail"])
    return (((mixed ^ (mixed >> np.uint64(32))) * _MIX) >> np.uint64(32)) & np.uint64(slots - 1)


@inline
def _fold(text: Bytes, alphabet: Alphabet, folded: Bytes, spaces: Places) -> int:
    """Fold text until `spaces` is full of the places of white space, or the text ends. Gives their number."""
    found = np.uint64(0)
    for at in range(np.uint64(len(text))):
        byte = text[at]
        folded[at], spaces[found] = alphabet.folded[byte], at
        found += np.uint64(alphabet.classes[byte] >= _SPACE)
        if found == np.uint64(_BATCH):
            break
    return np.int64(found)  # type: ignore[return-value]


@inline
def _holds_stop(text: Bytes, first: int, last: int) -> bool:
    found = False
    for at in range(first, last):
        found |= text[at] == _STOP
    return found


@inline
def _set_key(piece: np.void, text: Bytes, first: int, size: int) -> None:
    if size <= _EXACT_BYTES:
        rest = eight_bytes(text, first + 8) & _LOW_BYTES[np.uint64(max(size - 8, 0))]
        piece["head"] = eight_bytes(text, first) & _LOW_BYTES[np.uint64(size)]
        piece["tail"] = rest << np.uint64(8) | np.uint64(size)
        return
    mixed = eight_bytes(text, first + size - 8) + np.uint64(size)
    for at in range(first, first + size - 8, 8):
        mixed *= _MIX
        mixed = (mixed ^ (mixed >> np.uint64(32))) + eight_bytes(text, at)
    piece["head"], piece["tail"] = mixed, _LONG


@inline
def _cut(text: Bytes, spaces: Places, alphabet: Alphabet, pieces: Records, ids: Ids, made: int) -> tuple[int, int]:
    """Describe the piece before each space, and write the breaks around its place in `ids`.

    Gives the number of pieces, and of ids.
    """
    classes, found, first = alphabet.classes, 0, 0
    for space in spaces:
        while classes[text[np.uint64(first)]] == _EDGE:
            ids[np.uint64(made)] = PUNCTUATION
            made, first = made + 1, first + 1
        if first < space:
            last = space
            while classes[text[np.uint64(last - 1)]] == _EDGE:
                last -= 1
            if last < space and alphabet.keeps_stop and text[last] == _STOP and _holds_stop(text, first, last):
                last += 1
            piece = pieces[np.uint64(found)]
            piece["first"], piece["size"], piece["place"] = first, last - first, made
            _set_key(piece, text, first, last - first)
            ids[np.uint64(made + 1)] = PUNCTUATION
            found, made = found + 1, made + 1 + (last < space)
        ids[np.uint64(made)] = END
        made, first = made + (classes[text[np.uint64(space)]] == _NEWLINE), space + 1
    return found, made


@inline
def _is_spelled(table: _Table, known: int, text: Bytes, first: int, size: int) -> bool:
    start = table.starts[known]
    same = table.starts[known + 1] - start - 1 == size
    for at in range(size if same else 0):
        same &= table.spelling[np.uint64(start + at)] == text[np.uint64(first + at)]
    return bool(same)


@inline
def _number(text: Bytes, pieces: Records, table: _Table, ids: Ids, known: int) -> int:
    """Write each piece's id at its place. Gives the number of pieces that are known then."""
    slots = table.slots
    for piece in pieces:
        prefetch(slots, np.int64(_home(piece, len(slots))))
    for piece in pieces:
        at, first, size = _home(piece, len(slots)), piece["first"], piece["size"]
        while slots[at]["tail"]:
            has_key = slots[at]["head"] == piece["head"] and slots[at]["tail"] == piece["tail"]
            if has_key and (size <= _EXACT_BYTES or _is_spelled(table, slots[at]["id"], text, first, size)):
                break
            at = (at + np.uint64(1)) & np.uint64(len(slots) - 1)
        if not slots[at]["tail"]:
            slots[at]["head"], slots[at]["tail"], slots[at]["id"] = piece["head"], piece["tail"], known
            start = table.starts[known]
            for i in range(size):  # the spelling grows into the batch, but never past this piece and its space
                table.spelling[np.uint64(start + i)] = text[np.uint64(first + i)]
            table.spelling[start + size] = 10
            table.starts[known + 1] = start + size + 1
            known += 1
        ids[np.uint64(piece["place"])] = slots[at]["id"]
    return known


@kernel
def _scan(
    text: Bytes, alphabet: Alphabet, table: _Table, spaces: Places, pieces: Records, ids: Ids, made: int, known: int
) -> tuple[int, int, int]:
    """Read until the text ends or the table may get half full. Gives the bytes read, the ids and the known pieces.

    The text ends in white space. Each step takes a whole batch, so that no loop ends with a word, which a processor
    cannot foresee, and the waits for the table overlap.
    """
    read = 0
    while read < len(text) and 2 * (known + _BATCH) <= len(table.slots):
        batch = table.spelling[table.starts[known] :]
        runs = _fold(text[read:], alphabet, batch, spaces)
        found, made = _cut(batch, spaces[:runs], alphabet, pieces, ids, made)
        known = _number(batch, pieces[:found], table, ids, known)
        read += spaces[runs - 1] + 1
    return read, made, known


@kernel
def _rehash(old: Records, new: Records) -> None:
    for slot in old:
        if slot["tail"]:
            at = _home(slot, len(new))
            while new[at]["tail"]:
                at = (at + np.uint64(1)) & np.uint64(len(new) - 1)
            new[at] = slot


@kernel
def _copy_lines(spelling: Bytes, starts: NDArray[np.int64], ids: NDArray[np.int64], out: Bytes) -> None:
    made = np.uint64(0)
    for piece in ids:
        for at in range(np.uint64(starts[piece]), np.uint64(starts[piece + 1])):
            out[made] = spelling[at]
            made += np.uint64(1)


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
        self._slots = np.zeros(1 << 17, _SLOT)
        self._starts = np.zeros(len(self._slots) // 2 + 1, np.int64)
        self._spelling = np.empty(0, np.uint8)
        self._batch = np.empty(_BATCH, np.int64), np.empty(_BATCH, _PIECE)
        self.size = 0

    def add(self, text: bytes) -> Ids:
        """The id of each piece, with END at line ends and PUNCTUATION for what was stripped."""
        data = np.frombuffer(text if text[-1:].isspace() else text + b" ", np.uint8)
        used = int(self._starts[self.size])
        if used + len(data) + _SLACK > len(self._spelling):
            self._spelling, old = np.empty(2 * used + len(data) + _SLACK, np.uint8), self._spelling
            self._spelling[:used] = old[:used]
        ids, made = np.empty(len(data) + 1, np.int32), 0
        while True:
            table = _Table(self._slots, self._spelling, self._starts)
            read, made, self.size = _scan(data, self._alphabet, table, *self._batch, ids, made, self.size)
            if not len(data := data[read:]):
                return ids[:made]
            self._slots = np.zeros(2 * len(table.slots), _SLOT)
            self._starts = np.resize(self._starts, len(self._slots) // 2 + 1)
            _rehash(table.slots, self._slots)

    @property
    def peak_bytes(self) -> int:
        """The most memory that it would take to grow once more."""
        return 3 * (self._slots.nbytes + self._starts.nbytes) + 2 * int(self._starts[self.size])

    def spelling(self, first: int = 0) -> bytes:
        """The pieces from id `first` on, one a line."""
        return self._spelling[self._starts[first] : self._starts[self.size]].tobytes()

    def spelling_of(self, ids: NDArray[np.int64]) -> bytes:
        """These pieces, one a line."""
        return _copied(self._spelling, self._starts, ids)

    def longest(self, first: int) -> int:
        """Bytes in the longest piece from id `first` on."""
        return int(np.diff(self._starts[first : self.size + 1]).max(initial=1)) - 1
