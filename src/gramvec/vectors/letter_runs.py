"""An index from spelling to words: those that share a run of letters with a word, and those one edit away from it.

Words lie in one array of code points, each between two marks. A stretch of it is hashed as a polynomial, so the hash of
any run, and of a word with one letter changed, dropped, added or swapped, is a few operations on running sums.
An index is a sorted array of 64-bit entries: a hash in the high bits, and a word's number in the low ones.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
Numbers = NDArray[np.intp]

_NUMBER_BITS = 19
MOST_WORDS = 2**_NUMBER_BITS
LONGEST_WORD = 60
_LONGEST_RUN = 7  # with the marks
_SHORTEST_RUN = 3  # but one Chinese character or Korean syllable has a meaning
_MARK = "\n"
_BASE = 0x9E3779B97F4A7C15
_POWERS, _INVERSE_POWERS = (
    np.array([pow(_BASE, sign * power, 2**64) for power in range(3 * LONGEST_WORD)], np.uint64) for sign in (1, -1)
)
_NUMBER_MASK = np.uint64(MOST_WORDS - 1)
_LATIN_END = 0x250


@cache
def _without_accents() -> NDArray[np.uint32]:
    return np.array([ord(unicodedata.normalize("NFD", chr(point))[0]) for point in range(_LATIN_END)], np.uint32)


class Keys(NamedTuple):
    hashes: Hashes
    words: Numbers  # whose each one is


class Letters:
    """Words of at most LONGEST_WORD letters, in lower case and without Latin accents. Arrays go by place."""

    def __init__(self, words: Sequence[str]) -> None:
        text = f"{_MARK}{(2 * _MARK).join(words)}{_MARK}".lower() if words else ""
        points = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        marks = np.flatnonzero(points == ord(_MARK))
        firsts, ends = marks[::2], marks[1::2] + 1
        self.lengths = ends - firsts - 2
        self._word = np.repeat(np.arange(len(words)), ends - firsts)
        self._offset = np.arange(len(points)) - firsts[self._word]
        self._left = ends[self._word] - np.arange(len(points))  # places from here to the word's end
        self._is_sign = ((points >= 0x3400) & (points <= 0xD7AF)) | ((points >= 0x20000) & (points < 0x40000))
        plain = np.where(points < _LATIN_END, _without_accents().take(points, mode="clip"), points)
        self._points = plain.astype(np.uint64) + np.uint64(1)  # 0 is a blank, which stands for any letter
        self._terms = self._points * _POWERS[self._offset]
        self._sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(self._terms)])
        self._firsts = firsts
        self._whole = self._sums[ends] - self._sums[firsts]

    def runs(self) -> Iterator[tuple[int, Keys]]:
        """The runs of each length."""
        for length in range(1, _LONGEST_RUN + 1):
            fits = self._left >= length
            at = np.flatnonzero(fits if length >= _SHORTEST_RUN else fits & self._is_sign)
            hashes = (self._sums[at + length] - self._sums[at]) * _INVERSE_POWERS[self._offset[at]]
            yield length, Keys(hashes, self._word[at])

    def whole(self) -> Keys:
        return Keys(self._whole, np.arange(len(self._whole)))

    def blanked(self) -> Keys:
        """Each word with a blank for each of its letters in turn."""
        at = np.flatnonzero((self._offset > 0) & (self._left > 1))
        return Keys(self._whole[self._word[at]] - self._terms[at], self._word[at])

    def edited(self) -> Keys:
        """What `whole` or `blanked` gives for a word that is one edit away."""
        at = np.flatnonzero(self._offset > 0)
        word, is_letter = self._word[at], self._left[at] > 1
        before = self._sums[at] - self._sums[self._firsts[word]]
        rest = self._whole[word] - before
        with_blank_added = Keys(before + rest * _POWERS[1], word)
        dropped = before + (rest - self._terms[at]) * _INVERSE_POWERS[1]

        at = np.flatnonzero((self._offset > 0) & (self._left > 2))
        change = (self._points[at + 1] - self._points[at]) * (_POWERS[self._offset[at]] - _POWERS[self._offset[at + 1]])
        swapped = Keys(self._whole[self._word[at]] + change, self._word[at])
        return concatenated([self.blanked(), with_blank_added, Keys(dropped[is_letter], word[is_letter]), swapped])


def concatenated(parts: Sequence[Keys]) -> Keys:
    return Keys(np.concatenate([part.hashes for part in parts]), np.concatenate([part.words for part in parts]))


def _high_bits(hashes: Hashes) -> Hashes:
    return hashes * _POWERS[1] & ~_NUMBER_MASK


class Index:
    def __init__(self, parts: Iterator[Keys]) -> None:
        self._entries = np.concatenate([_high_bits(keys.hashes) | keys.words.astype(np.uint64) for keys in parts])
        self._entries.sort()

    def find(self, hashes: Hashes) -> tuple[Numbers, Numbers, Numbers]:
        """Which of the hashes are here, in rising order; and for each, where its words start and how many they are."""
        if not len(self._entries):
            return np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.intp)
        wanted = _high_bits(hashes)
        order = np.argsort(wanted)  # neighbouring searches share the cache; ties cannot change what is found
        wanted = wanted[order]
        starts = self._entries.searchsorted(wanted)
        hits = np.flatnonzero(self._entries.take(starts, mode="clip") & ~_NUMBER_MASK == wanted)
        firsts, counts = np.zeros((2, len(hashes)), np.intp)
        firsts[order[hits]] = starts[hits]
        counts[order[hits]] = self._entries.searchsorted(wanted[hits] | _NUMBER_MASK, "right") - starts[hits]
        found = np.flatnonzero(counts)
        return found, firsts[found], counts[found]

    def words(self, starts: Numbers, counts: Numbers) -> Numbers:
        """The first `counts` words from each start, one after another."""
        return (self._entries[spread(starts, counts)] & _NUMBER_MASK).astype(np.intp)


def spread(starts: Numbers, counts: Numbers) -> Numbers:
    """The ranges of these starts and lengths, one after another."""
    ends = np.cumsum(counts)
    return np.repeat(starts - (ends - counts), counts) + np.arange(ends[-1] if len(ends) else 0)
