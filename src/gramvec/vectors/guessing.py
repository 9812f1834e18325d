"""Vectors for words that a model lacks, from the known words that are spelled like them. Nothing stored is needed.

A *lender* is a known word that shares a key of `letter_runs` with the word that is guessed.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import LANES, Floats, fma, load, padded, splat, store, total
from gramvec.kernels.threads import Team
from gramvec.vectors.contents import Matrix
from gramvec.vectors.flat_rows import add_row, fetch_row, flat
from gramvec.vectors.letter_runs import (
    MOST_KEYS,
    MOST_WORDS,
    Index,
    Keys,
    Letters,
    Numbers,
    Points,
    add_edits,
    add_runs,
    add_whole,
    index_of,
    is_sign,
    letters_of,
    look_up,
    parted_at,
    room_for_keys,
    span,
    word_at,
)

_RUN_WORDS = 200_000  # the commonest words; the rest are too poorly trained to lend more than a correction
_TELLING_RUN, _STEM = 4, 6  # with the marks
_WORDS_A_WITNESS = 25_000  # among so many more words, one more has a given run of _TELLING_RUN by chance
_LEAST_TYPO = 5  # letters; a shorter word is one edit from words that have nothing to do with it
_COMMON_WORDS = 10_000  # a quarter of all strings of _LEAST_TYPO letters are one edit from some rarer word
_TYPO_GAIN = 0.25  # for each letter from _LEAST_TYPO on, up to five, beside 1 for the runs
_SAME_GAIN = 8  # of a word that differs only in case or accents
_FULL_PART = 5  # letters; a shorter part of a compound counts less
_JOINTS = "-_/"
_ROWS_AHEAD = 4
_INDEXED_A_THREAD, _GUESSED_A_THREAD = 5_000, 50  # fewer words are not worth another thread


class Effort(NamedTuple):
    breadth: int  # so many of the commonest words stand for all that have a key
    slight: float  # a lender is passed over if it has less than this share of the likest one's weight
    kind_gain: float  # of what the words with each run have in common, beside 1 for the likest words


THOROUGH, QUICK = Effort(48, 0.02, 0.5), Effort(12, 0.08, 0.0)


class _Known(NamedTuple):
    """Arrays go by a word's number in the index."""

    spellings: Index
    matrix: Floats  # flat
    dim: int
    starts: Numbers  # of its row
    scales: Floats  # to length 1
    brevities: Floats
    witnesses: int  # so many words must have a run for it to be fully attested


class _Lenders(NamedTuple):
    places: NDArray[np.int32]  # by a word's number: 0, or while lenders are listed its place among them, from 1
    words: Numbers
    weights: Floats
    kind_weights: Floats


class _Sums(NamedTuple):
    """Rows of whole lanes. Each is a step toward the next, and is left at zero when it has been used."""

    of_lenders: Floats
    of_runs: Floats
    of_part: Floats
    of_word: Floats


class Guesser:
    """`rows` are those of single words, commonest first."""

    def __init__(self, tokens: Sequence[str], matrix: Matrix, norms: Matrix, rows: Numbers, threads: int = 1) -> None:
        rows, dim = rows[:MOST_WORDS], matrix.shape[1]
        letters = letters_of(list(map(tokens.__getitem__, rows.tolist())))
        brevities = (1 / np.maximum(np.diff(letters.marks) - 1, 1) ** 3).astype(np.float32)
        witnesses = 1 + min(len(rows), _RUN_WORDS) // _WORDS_A_WITNESS
        index = index_of(letters, _RUN_WORDS, min(threads, 1 + len(rows) // _INDEXED_A_THREAD))
        self._known = _Known(index, flat(matrix), dim, rows * dim, np.reciprocal(norms[rows]), brevities, witnesses)

    def directions(self, words: Sequence[str], effort: Effort, threads: int = 1) -> Matrix:
        """A row of length 1 for each word, or zeros if there is nothing to go on."""
        known, most = self._known, MOST_KEYS * effort.breadth
        found = np.zeros((len(words), known.dim), np.float32)
        parts, first_parts = parted_at(_JOINTS, letters_of(words))

        def guess(share: tuple[int, int]) -> None:
            first, end = share
            places = np.zeros(len(known.starts), np.int32)
            lenders = _Lenders(places, np.empty(most, np.intp), *np.empty((2, most), np.float32))
            sums = _Sums(*np.zeros((len(_Sums._fields), padded(known.dim)), np.float32))
            out = found[first:end].reshape(-1)
            _guess(known, effort, parts, first_parts[first : end + 1], room_for_keys(), lenders, sums, out)

        threads = min(threads, 1 + len(words) // _GUESSED_A_THREAD)
        with Team(threads) as team:
            team.each(guess, list(pairwise(len(words) * thread // threads for thread in range(threads + 1))))
        return found


@kernel
def _guess(
    known: _Known,
    effort: Effort,
    parts: Letters,
    first_parts: Numbers,
    keys: Keys,
    lenders: _Lenders,
    sums: _Sums,
    found: Floats,
) -> None:
    """A word such as steam-driven is the sum of its parts."""
    for word in range(len(first_parts) - 1):
        for part in range(first_parts[word], first_parts[word + 1]):
            letters = parts.points[span(parts, part)]
            if len(letters):
                _sum_part(known, effort, letters, keys, lenders, sums)
                _move_direction(sums.of_part, min(len(letters) - 2, _FULL_PART), sums.of_word, 0, known.dim)
        _move_direction(sums.of_word, 1, found, word * known.dim, known.dim)


@inline
def _sum_part(known: _Known, effort: Effort, word: Points, keys: Keys, lenders: _Lenders, sums: _Sums) -> None:
    """Fill `sums.of_part`, unless there is nothing to go on."""
    length = len(word) - 2
    runs = add_runs(word, keys, 0)
    edits = add_edits(word, keys, runs) if length >= _LEAST_TYPO else runs
    look_up(known.spellings, keys, add_whole(word, keys, edits))

    typo_gain = _TYPO_GAIN * min(length - _LEAST_TYPO + 1, 5)
    has_evidence = keys.sizes[edits] > 0 or _is_typo(known.spellings, length, keys, runs, edits)
    if not (has_evidence or _has_telling_runs(word, keys, runs, known.witnesses)):
        return

    # A word weighs more the more runs it shares, the rarer they are, and the less else it has.
    count = _list_lenders(known.spellings, keys, 0, runs, effort.breadth, lenders)
    if effort.kind_gain:
        _sum_rows(known, lenders.words[:count], lenders.kind_weights, sums.of_lenders)
        _move_direction(sums.of_lenders, effort.kind_gain, sums.of_runs, 0, known.dim)
    for at in range(count):
        lenders.weights[at] *= lenders.weights[at] * known.brevities[lenders.words[at]]
    _sum_rows(known, lenders.words[: _drop_slight(lenders, count, effort.slight)], lenders.weights, sums.of_lenders)
    _move_direction(sums.of_lenders, 1, sums.of_runs, 0, known.dim)
    _move_direction(sums.of_runs, 1, sums.of_part, 0, known.dim)

    for first, end, gain in (runs, edits, typo_gain), (edits, edits + 1, float(_SAME_GAIN)):
        count = _list_lenders(known.spellings, keys, first, end, effort.breadth, lenders)
        if count > 0:
            for at in range(count):
                lenders.weights[at] = 1 / math.sqrt(lenders.words[at] + 100)  # a commoner word is likelier meant
            _sum_rows(known, lenders.words[:count], lenders.weights, sums.of_lenders)
            _move_direction(sums.of_lenders, gain, sums.of_part, 0, known.dim)


@inline
def _is_typo(index: Index, length: int, keys: Keys, first: int, end: int) -> bool:
    found = False
    for key in range(first, end):
        if keys.sizes[key]:
            found |= length > _LEAST_TYPO or word_at(index, keys.starts[key]) < _COMMON_WORDS
    return found


@inline
def _has_telling_runs(word: Points, keys: Keys, runs: int, witnesses: int) -> bool:
    """Real words pass one of these tests, and few strings of random letters do."""
    signs = known_signs = asked = attested = 0
    has_stem = False
    for point in word:
        signs += is_sign(point)
    for key in range(runs):
        length, size = keys.lengths[key], keys.sizes[key]
        known_signs += length == 1 and size > 0
        asked += witnesses * (length == _TELLING_RUN)
        attested += min(size, witnesses) * (length == _TELLING_RUN)
        has_stem |= size > 0 and length >= _STEM and 3 * length >= len(word) - 2
    return has_stem or 0 < asked <= 2 * attested or 0 < signs <= 2 * known_signs


@inline
def _list_lenders(index: Index, keys: Keys, first: int, end: int, breadth: int, lenders: _Lenders) -> int:
    """List the words that have these keys, and return their count.

    `weights` sums the rarities of each one's keys. `kind_weights` makes each run lend the mean of its words, so that
    an ending such as "ness" tells what kind of word this is.
    """
    count = 0
    for key in range(first, end):
        taken = min(keys.sizes[key], breadth)
        if taken > 0:
            commonness = math.sqrt(math.sqrt(keys.sizes[key]))
            rarity, share = np.float32(1 / commonness), np.float32(keys.lengths[key] * commonness / taken)
            for entry in range(keys.starts[key], keys.starts[key] + taken):
                word = np.uint64(word_at(index, entry))
                if not lenders.places[word]:
                    lenders.words[count] = word
                    lenders.weights[count] = lenders.kind_weights[count] = 0
                    count += 1
                    lenders.places[word] = count
                place = np.uint64(lenders.places[word] - 1)
                lenders.weights[place] += rarity
                lenders.kind_weights[place] += share
    for at in range(count):
        lenders.places[lenders.words[at]] = 0
    return count


@inline
def _drop_slight(lenders: _Lenders, count: int, slight: float) -> int:
    likest, kept = np.float32(0), 0
    for at in range(count):
        likest = max(likest, lenders.weights[at])
    for at in range(count):
        lenders.words[kept], lenders.weights[kept] = lenders.words[at], lenders.weights[at]
        kept += lenders.weights[at] >= slight * likest
    return kept


@inline
def _sum_rows(known: _Known, words: Numbers, weights: Floats, out: Floats) -> None:
    for at in range(-_ROWS_AHEAD, len(words)):
        if at + _ROWS_AHEAD < len(words):
            fetch_row(known.matrix, known.starts[words[at + _ROWS_AHEAD]], known.dim)
        if at >= 0:
            add_row(weights[at] * known.scales[words[at]], known.matrix, known.starts[words[at]], out, 0, known.dim)


@inline
def _move_direction(source: Floats, length: float, target: Floats, start: int, dim: int) -> None:
    """Add `source` at this length to a row of `target`, and clear it."""
    squares = splat(0.0)
    for at in range(0, len(source), LANES):
        squares = fma(load(source, at), load(source, at), squares)
    if total(squares) > 0:
        add_row(length / math.sqrt(total(squares)), source, 0, target, start, dim)
    for at in range(0, len(source), LANES):
        store(source, at, splat(0.0))
