"""Mending words that are broken at a line's end. The text itself shows which hyphens belong to their words."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import regex

RUNS_ON = b"\v"  # stands for a line end inside a paragraph, after a hyphen
_SHORT = 2**15  # bytes, below which numpy costs more than it saves
_REACH = 120  # bytes on each side
_BEFORE = regex.compile(r"(?r)(-?)([\p{L}\p{M}]*)([-\xad]) ?\Z")
_AFTER = regex.compile(r"([\p{L}\p{M}]*)(-?)")
_ALWAYS_HYPHENED = ("self", "well")


class _Break(NamedTuple):
    hyphen: int  # its place
    line_end: int
    soft: bool
    first: str
    second: str
    in_compound: bool  # typesetters break a word that has hyphens only at one of them


def mend_words(text: bytes, across_units: bool) -> bytes:
    """`harb-our` loses its hyphen and `well-known` keeps it. Two units are joined only for a word seen whole."""
    breaks = [
        found
        for found in _breaks(text)
        if found.soft or text[found.line_end] == RUNS_ON[0] or (across_units and found.first and found.second)
    ]
    words = [found for found in breaks if found.first and found.second and not found.soft]
    mended = _mended(text, words) if words else set()
    pieces, done = [], 0
    for found in breaks:
        if found.soft or found in mended or text[found.line_end] == RUNS_ON[0]:
            pieces.append(text[done : found.hyphen + (not found.soft and found not in mended)])
            done = found.line_end + 1
    return b"".join([*pieces, text[done:]])


def _breaks(text: bytes) -> list[_Break]:
    if len(text) < _SHORT and not any(mark in text for mark in (b"-\n", b"- \n", b"\xad", RUNS_ON)):
        return []
    data = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(data <= RUNS_ON[0])
    last = data.take(ends - 1 - (data[ends - 1] == ord(" ")), mode="clip")
    found = []
    for end in ends[np.flatnonzero((last == ord("-")) | (last == 0xAD))].tolist():
        before = _BEFORE.search(text[max(0, end - _REACH) : end].decode(errors="ignore"))
        after = _AFTER.match(text[end + 1 : end + _REACH].decode(errors="ignore"))
        if before and after and text[end] in b"\n" + RUNS_ON:
            hyphen = end - len(before.string[before.start(3) :].encode())
            found.append(_Break(hyphen, end, before[3] != "-", before[2], after[1], bool(before[1] or after[2])))
    return found


def _mended(text: bytes, breaks: list[_Break]) -> set[_Break]:
    from gramvec.text.intern import Interner

    interner = Interner("letters")
    ids = interner.add(text)
    forms = [f"{at.first}{at.second} {at.first}-{at.second} {at.first} {at.second}" for at in breaks]
    asked = interner.add(" ".join(forms).encode())
    asked = asked[asked >= 0].reshape(-1, 4)
    counts = np.bincount(ids[ids >= 0], minlength=interner.size)
    counts -= np.bincount(asked[:, 2:].ravel(), minlength=interner.size)  # the fragments themselves
    seen = counts[asked].tolist()
    # A text that was wrapped only at true hyphens shows it in the words that it also has unbroken.
    votes = Counter(whole > hyphened for whole, hyphened, _, _ in seen if whole != hyphened)
    mended = set()
    for at, (whole, hyphened, first, second) in zip(breaks, seen, strict=True):
        if whole > 0 or hyphened > 0:
            is_one_word = whole >= hyphened
        else:
            two_words = (first > 0 and second > 0) or at.first.lower() in _ALWAYS_HYPHENED or at.in_compound
            new_capital = at.second[0].isupper() and not at.first.isupper()
            runs_on = text[at.line_end] == RUNS_ON[0]
            is_one_word = runs_on and votes[True] >= votes[False] and not (two_words or new_capital)
        if is_one_word:
            mended.add(at)
    return mended
