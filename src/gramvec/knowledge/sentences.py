"""Cutting cased text into the tagger's sentences and tokens: one sentence a line, a space between tokens."""

import string
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel

Bytes = NDArray[np.uint8]
MAX_SENTENCE = 1000  # tokens; text without full stops is cut here

_MARK, _SKIP, _NEWLINE, _WIDE, _DIGIT, _CAPITAL, _LETTER = range(7)  # from _DIGIT on, part of a word
_SPACE, _LINE, _STOP, _COMMA, _HYPHEN, _APOSTROPHE, _QUESTION, _EXCLAMATION, _S = b" \n.,-'?!s"
_CLASSES = np.full(256, _LETTER, np.uint8)
_CLASSES[list(string.punctuation.encode())] = _MARK
_CLASSES[[*range(33), ord('"')]] = _SKIP  # quotation marks would break a list of titles
_CLASSES[_LINE] = _NEWLINE
_CLASSES[[0xC2, 0xE2]] = _WIDE  # these lead Latin-1's and Unicode's punctuation and symbols
_CLASSES[list(string.digits.encode())] = _DIGIT
_CLASSES[list(string.ascii_uppercase.encode())] = _CAPITAL
_TITLES = np.array([int.from_bytes(word) for word in b"Mr Mrs Ms Dr St Mt Jr Sr Prof vs Inc Ltd Co".split()])


def sentences(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Blocks of whole sentences, from UTF-8 blocks that end in white space. Where those end changes no sentence."""
    unfinished, tokens = b"", 0
    for block in blocks:
        block = block.replace("\u2019".encode(), b"'")
        spaced = np.empty(3 * len(block), np.uint8)
        size, tokens = _space(np.frombuffer(block + b"  ", np.uint8), spaced, tokens)
        text = unfinished + spaced[:size].tobytes()
        end = text.rfind(b"\n") + 1
        unfinished = text[end:]
        if end:
            yield text[:end]
    if unfinished:
        yield unfinished + b"\n"


@inline
def _joins(text: Bytes, at: np.int64) -> bool:
    """Whether the mark at this place is inside a word, as in well-known, ant.py, O'Neill or 1,000."""
    mark, following = text[at], _CLASSES[text[at + 1]]
    if following < _DIGIT:
        return False
    if mark == _APOSTROPHE:
        return text[at + 1] != _S or _CLASSES[text[at + 2]] >= _DIGIT
    if mark == _COMMA:
        return following == _DIGIT and _CLASSES[text[at - 1]] == _DIGIT
    return mark in (_HYPHEN, _STOP)


@inline
def _wide_gap(text: Bytes, at: np.int64) -> int:
    """The bytes of a no-break space or curly double quotation mark at this place, or 0."""
    if text[at] == 0xC2:
        return 2 if text[at + 1] == 0xA0 else 0
    return 3 if text[at + 1] == 0x80 and 0x9C <= text[at + 2] <= 0x9D else 0


@inline
def _abbreviation(text: Bytes, start: np.int64, end: np.int64) -> bool:
    """An initial, a title, or a form such as U.S or e.g."""
    if end - start == 1:
        return _CLASSES[text[start]] == _CAPITAL
    if text[end - 2] == _STOP:
        return _CLASSES[text[end - 1]] > _DIGIT
    key = 0
    found = False
    for at in range(start, min(end, start + 5)):
        key = key << 8 | text[at]
    for title in range(len(_TITLES)):
        found |= key == _TITLES[title]
    return found


@kernel
def _space(text: Bytes, out: Bytes, tokens: int) -> tuple[int, int]:
    """`tokens` counts those of the open sentence. The text has two spare spaces at its end."""
    at = size = np.uint64(0)  # bytes read and written
    one = np.uint64(1)  # a plain 1 would make the sums signed
    while at < len(text) - 2:
        start = np.int64(at)
        first = text[at]
        kind = _CLASSES[first]
        at += one
        if kind == _SKIP or (kind == _NEWLINE and tokens == 0):
            continue
        gap = _wide_gap(text, start) if kind == _WIDE else 0
        if gap:
            at = np.uint64(start + gap)
            continue
        if kind != _NEWLINE:
            out[size] = first
            size += one
            if kind >= _DIGIT:
                while _CLASSES[text[at]] >= _DIGIT or (text[at] != _SPACE and _joins(text, np.int64(at))):
                    out[size] = text[at]
                    size, at = size + one, at + one
                more = int(text[at] == _STOP and _abbreviation(text, start, np.int64(at)))
            elif kind == _WIDE:
                more = 1 if first == 0xC2 else 2
            else:
                more = int(first == _APOSTROPHE and text[at] == _S and _CLASSES[text[at + one]] < _DIGIT)
            for _ in range(more):
                out[size] = text[at]
                size, at = size + one, at + one
            out[size] = _SPACE
            size += one
            tokens += 1
        if kind == _NEWLINE or first in (_STOP, _QUESTION, _EXCLAMATION) or tokens == MAX_SENTENCE:
            out[size] = _LINE
            size += one
            tokens = 0
    return np.int64(size), tokens  # type: ignore[return-value]
