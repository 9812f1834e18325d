"""An index from spelling to words: those that share a run of letters with a word, and those one edit away from it.

Words lie in one array of code points, with a mark before and after each. A key is a hash of a run, of a whole word, or
of a word with a blank for one letter. The index is a sorted array of 64-bit entries: a key in the high bits, and a
word's number in the low ones.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import prefetch
from gramvec.kernels.threads import Team
from gramvec.vectors.sorting import PILES, Hashes, pile_of, sort_piles

Numbers = NDArray[np.intp]
Points = NDArray[np.uint32]

MOST_WORDS = 2**19
LONGEST_WORD = 60
_LONGEST_RUN = 7  # with the marks
_SHORTEST_RUN = 3  # but one Chinese character or Korean syllable has a meaning
MOST_KEYS = (LONGEST_WORD + 2) * (_LONGEST_RUN + 4)  # that one word is looked up by
_MARK = "\n"
_LATIN_END = 0x250
_NUMBER_MASK = np.uint64(MOST_WORDS - 1)
_BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE_BASE = np.uint64(pow(int(_BASE), -1, 2**64))
_WHOLE = np.uint64(0x2545F4914F6CDD1D)  # sets the keys of whole words apart from those of runs


class Letters(NamedTuple):
    """Word i is points[marks[i] : marks[i + 1] + 1], with its two marks."""

    points: Points
    marks: Numbers


class Keys(NamedTuple):
    """Room for one word's keys. `look_up` says where the entries of each one start, and how many they are."""

    hashes: Hashes
    lengths: Numbers  # of runs
    starts: Numbers
    sizes: Numbers


class Index(NamedTuple):
    entries: Hashes
    directory: NDArray[np.uint32]  # the first entry for each value of the bits above `shift`, and the end
    shift: np.uint64


@cache
def _without_accents() -> Points:
    return np.array([ord(unicodedata.normalize("NFD", chr(point))[0]) for point in range(_LATIN_END)], np.uint32)


def letters_of(words: Sequence[str]) -> Letters:
    """In lower case and without Latin accents."""
    if (text := _MARK.join(["", *words, ""])).count(_MARK) > len(words) + 1:
        return letters_of([word.replace(_MARK, " ") for word in words])
    points = np.frombuffer(text.lower().encode("utf-32-le", "replace"), np.uint32).copy()
    latin = np.flatnonzero((points > 0x7F) & (points < _LATIN_END))
    points[latin] = _without_accents()[points[latin]]
    return Letters(points, np.flatnonzero(points == ord(_MARK)))


def parted_at(joints: str, letters: Letters) -> tuple[Letters, Numbers]:
    """The parts of the words, and the first part of each word."""
    points = np.where(np.isin(letters.points, list(map(ord, joints))), np.uint32(ord(_MARK)), letters.points)
    marks = np.flatnonzero(points == ord(_MARK))
    return Letters(points, marks), marks.searchsorted(letters.marks)


def room_for_keys() -> Keys:
    return Keys(np.empty(MOST_KEYS, np.uint64), *np.empty((3, MOST_KEYS), np.intp))


def index_of(letters: Letters, with_runs: int, threads: int = 1) -> Index:
    """Of the first `with_runs` words, the runs too."""
    with Team(threads) as team:
        # Each thread takes every word from one cut to the next, and has a place of its own in each pile.
        cuts = np.linspace(0, len(letters.marks) - 1, threads + 1).astype(int).tolist()
        places = np.zeros((threads, PILES), np.intp)

        def deal(thread: int) -> None:
            _deal_entries(letters, cuts[thread], cuts[thread + 1], with_runs, room_for_keys(), places[thread], entries)

        entries = np.empty(0, np.uint64)
        team.each(deal, range(threads))
        starts = np.append(0, places.T.cumsum())
        places[:], entries = starts[:-1].reshape(PILES, threads).T, np.empty(starts[-1], np.uint64)
        team.each(deal, range(threads))
        bounds, piles = np.ascontiguousarray(starts[::threads]), [PILES * at // threads for at in range(threads + 1)]
        team.each(lambda thread: sort_piles(entries, bounds[piles[thread] : piles[thread + 1] + 1]), range(threads))
    bits = max(len(entries).bit_length() - 3, 1)
    index = Index(entries, np.zeros(2**bits + 1, np.uint32), np.uint64(64 - bits))
    _fill_directory(index)
    return index


@inline
def span(letters: Letters, word: int) -> slice:
    """Of its points, with the marks; or of none, for a word that is empty or too long."""
    first, last = letters.marks[word], letters.marks[word + 1]
    return slice(first, last + 1 if 0 < last - first - 1 <= LONGEST_WORD else first)


@inline
def is_sign(point: int) -> bool:
    """Whether it is a Chinese character or a Korean syllable."""
    return 0x3400 <= point <= 0xD7AF or 0x20000 <= point < 0x40000


@inline
def _add_key(keys: Keys, count: int, value: np.uint64) -> int:
    keys.hashes[np.uint64(count)] = value * _BASE & ~_NUMBER_MASK
    return count + 1


@inline
def _digit(word: Points, at: int) -> np.uint64:
    """A word is hashed as a number in base _BASE, in which 0 is a blank that stands for any letter."""
    return np.uint64(word[np.uint64(at)]) + np.uint64(1)


@inline
def _whole(word: Points) -> np.uint64:
    value, power = _WHOLE, np.uint64(1)
    for at in range(len(word)):
        value += _digit(word, at) * power
        power *= _BASE
    return value


@inline
def add_runs(word: Points, keys: Keys, count: int) -> int:
    """Like the other `add_` functions, it writes keys from place `count` on, and returns the new count."""
    for first in range(len(word)):
        value, shortest = np.uint64(0), 1 if is_sign(word[first]) else _SHORTEST_RUN
        for length in range(1, min(_LONGEST_RUN, len(word) - first) + 1):
            value = value * _BASE + _digit(word, first + length - 1)
            if length >= shortest:
                keys.lengths[np.uint64(count)] = length
                count = _add_key(keys, count, value)
    return count


@inline
def add_whole(word: Points, keys: Keys, count: int) -> int:
    return _add_key(keys, count, _whole(word))


@inline
def _add_blanked(word: Points, keys: Keys, count: int) -> int:
    whole, power = _whole(word), _BASE
    for at in range(1, len(word) - 1):
        count = _add_key(keys, count, whole - _digit(word, at) * power)
        power *= _BASE
    return count


@inline
def add_edits(word: Points, keys: Keys, count: int) -> int:
    """The keys under which the index has the words that are one edit away."""
    count = _add_blanked(word, keys, count)
    whole, before, power = _whole(word), _WHOLE + _digit(word, 0), _BASE
    for at in range(1, len(word)):
        term, rest = _digit(word, at) * power, whole - before
        count = _add_key(keys, count, before + rest * _BASE)  # with a blank added
        if at < len(word) - 1:
            count = _add_key(keys, count, before + (rest - term) * _INVERSE_BASE)  # with a letter dropped
        if at < len(word) - 2:
            swap = (_digit(word, at + 1) - _digit(word, at)) * (power - power * _BASE)
            count = _add_key(keys, count, whole + swap)
        before += term
        power *= _BASE
    return count


@kernel
def _deal_entries(
    letters: Letters, first: int, end: int, with_runs: int, keys: Keys, places: Numbers, entries: Hashes
) -> None:
    """Put each entry of these words at the next place of its pile or, if `entries` has no room, only count them."""
    for number in range(first, end):
        word = letters.points[span(letters, number)]
        if len(word):
            count = _add_blanked(word, keys, add_whole(word, keys, 0))
            if number < with_runs:
                count = add_runs(word, keys, count)
            for key in range(count):
                pile = pile_of(keys.hashes[key])
                if len(entries):
                    entries[np.uint64(places[pile])] = keys.hashes[key] | np.uint64(number)
                places[pile] += 1


@kernel
def _fill_directory(index: Index) -> None:
    for at in range(len(index.entries)):
        index.directory[(index.entries[at] >> index.shift) + np.uint64(1)] = at + 1
    end = np.uint32(0)
    for at in range(len(index.directory)):
        index.directory[at] = end = max(end, index.directory[at])


@inline
def _first_above(entries: Hashes, low: int, high: int, value: np.uint64) -> int:
    while low < high:
        middle = (low + high) >> 1
        low, high = (low, middle) if entries[np.uint64(middle)] > value else (middle + 1, high)
    return low


@inline
def look_up(index: Index, keys: Keys, count: int) -> None:
    """In three rounds, so that the waits for memory overlap."""
    for key in range(count):
        prefetch(index.directory, np.int64(keys.hashes[key] >> index.shift))
    for key in range(count):
        place = keys.hashes[key] >> index.shift
        keys.starts[key] = index.directory[place]
        keys.sizes[key] = index.directory[place + np.uint64(1)] - keys.starts[key]
        prefetch(index.entries, keys.starts[key])
    for key in range(count):
        value, end = keys.hashes[key], keys.starts[key] + keys.sizes[key]
        start = _first_above(index.entries, keys.starts[key], end, value - np.uint64(1))
        keys.starts[key], keys.sizes[key] = start, 0
        if start < end and index.entries[start] <= value | _NUMBER_MASK:
            keys.sizes[key] = _first_above(index.entries, start + 1, end, value | _NUMBER_MASK) - start


@inline
def word_at(index: Index, entry: int) -> int:
    """A key's words come in the order of their numbers."""
    return np.int64(index.entries[np.uint64(entry)] & _NUMBER_MASK)  # type: ignore[return-value]
