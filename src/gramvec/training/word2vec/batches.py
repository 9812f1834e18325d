"""Laying examples of negative sampling out in batches, from the ids alone.

A batch is SPAN neighbouring examples. It has a line of slots, and a slot names a row of the weights. Example e has
input slot `reach + e`, and its window is a range of input slots. The target slots follow in the same order, and then
the noise. The rows are the input vectors of all tokens, then their output vectors, then one of zeros for unused slots.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, Ids
from gramvec.kernels.alias import AliasTable, choose
from gramvec.kernels.jit import kernel
from gramvec.kernels.loops import short_range
from gramvec.kernels.random import below, draw
from gramvec.training.word2vec.buffers import Buffers

GROUPS = 8
MEMBERS = 32  # of a group, which share their noise words; with 64, CBOW's scores fall
SPAN = GROUPS * MEMBERS
CBOW, SKIPGRAM, PAIRS = range(3)
_NOISY_TARGETS = 5  # a skip-gram example draws noise words for at most this many targets
_GOLDEN = 0.6180339887498949
_FARTHEST = 255  # more than any window


class Batches(NamedTuple):
    """A batch's slots are `side` input rows, `side` target rows, then `pool` noise rows for each group."""

    objective: int
    reach: int  # slots of context before and after the SPAN examples, on each side
    pool: int
    negatives: int
    against_outputs: bool  # pairs may be scored against input vectors instead
    rows: Ids  # batch, slot
    windows: NDArray[np.int16]  # batch, example: its first slot and the one after its last; equal where unused


class _Text(NamedTuple):
    """Words in the order of training, with `reach` unused ones before them, and more after them."""

    words: Ids
    before: NDArray[np.uint8]  # how many words of the same unit stand before each
    after: NDArray[np.uint8]


def _scattering_stride(count: int) -> int:
    """Steps of this size, modulo the count, visit every number once, and neighbours far apart in time."""
    stride = round(count * _GOLDEN)
    while math.gcd(stride, count) > 1:
        stride += 1
    return stride


@kernel
def _find_ends(tokens: Ids, ends: Ids) -> int:
    """List the positions around the units, and give the number of units."""
    ends[0], units = -1, 1
    for at in range(len(tokens)):
        ends[np.uint64(units)] = at
        units += tokens[at] == END
    ends[units] = len(tokens)
    return units


@kernel
def _mix_units(tokens: Ids, ends: Ids, stride: int, text: _Text, first: int) -> int:
    """Examples that share their noise words should not share a topic. Gives the number of words with a neighbour."""
    at, unit = first, 0
    for _ in range(len(ends) - 1):
        words = tokens[ends[unit] + 1 : ends[unit + 1]]
        if len(words) > 1:
            for index in short_range(len(words), 1):
                to = np.uint64(at + index)
                text.words[to] = words[np.uint64(index)]
                text.before[to], text.after[to] = min(index, _FARTHEST), min(len(words) - 1 - index, _FARTHEST)
            at += len(words)
        unit += stride
        unit -= (len(ends) - 1) * (unit >= len(ends) - 1)
    return at - first


@kernel
def _lay_text(batches: Batches, text: _Text, stride: int, size: int, key: np.uint64) -> None:
    reach = batches.reach
    side = SPAN + 2 * reach
    for batch in range(len(batches.rows)):
        origin = batch * stride % len(batches.rows) * SPAN
        rows, words = batches.rows[batch], text.words[origin:]
        inputs, targets = rows[:side], rows[side:]
        for slot in range(side):
            inputs[slot], targets[slot] = words[slot], min(size + words[slot], 2 * size)
        centres_only = targets if batches.objective == CBOW else inputs
        for slot in range(reach):
            centres_only[slot] = centres_only[reach + SPAN + slot] = 2 * size
        before, after, windows = text.before[origin + reach :], text.after[origin + reach :], batches.windows[batch]
        for example in range(SPAN):
            radius, slot = 1 + below(draw(key, origin + example), reach), reach + example
            windows[example, 0] = slot - min(radius, before[example])
            windows[example, 1] = slot + min(radius, after[example]) + (before[example] + after[example] > 0)


@kernel
def _lay_pairs(batches: Batches, pairs: Ids, chances: AliasTable, count: int, targets: int, key: np.uint64) -> None:
    rows = batches.rows
    for batch in range(len(rows)):
        slots = range(min(SPAN, count - batch * SPAN))
        for slot in slots:
            rows[batch, slot] = choose(chances, draw(key, batch * SPAN + slot))
        for slot in slots:  # apart from the draws, so that the cache misses overlap
            pair = np.uint32(rows[batch, slot])
            rows[batch, slot], rows[batch, SPAN + slot] = pairs[pair, 0], targets + pairs[pair, 1]
            batches.windows[batch, slot, 0], batches.windows[batch, slot, 1] = slot, slot + 1


@kernel
def _lay_noise(batches: Batches, noise: AliasTable, targets: int, key: np.uint64) -> None:
    slots = batches.rows.shape[1]
    for batch in range(len(batches.rows)):
        for slot in range(slots - GROUPS * batches.pool, slots):
            batches.rows[batch, np.uint64(slot)] = targets + choose(noise, draw(key, batch * slots + slot))


def pool_size(objective: int, window: int, negatives: int) -> int:
    """A group's noise words. In skip-gram they are weighted by the number of targets that an example really has."""
    return negatives * min(window + 1, _NOISY_TARGETS) if objective == SKIPGRAM else negatives


def slot_count(reach: int, pool: int) -> int:
    return 2 * (SPAN + 2 * reach) + GROUPS * pool


class Batcher:
    def __init__(self, noise: AliasTable, objective: int, window: int, negatives: int) -> None:
        self._noise = noise
        self._size = len(noise)
        self._objective = objective
        self._window = window
        self._negatives = negatives

    def text(self, tokens: Ids, key: np.uint64, buffers: Buffers) -> Batches:
        """Every token that has a neighbour in its unit becomes one example."""
        ends, reach = buffers.take("ends", np.int32, len(tokens) + 2), self._window
        units = _find_ends(tokens, ends)
        room = len(tokens) + SPAN + 2 * reach
        text = _Text(buffers.take("words", np.int32, room), *buffers.take("neighbours", np.uint8, 2, room))
        examples = _mix_units(tokens, ends[: units + 1], _scattering_stride(units), text, reach)
        for unused in (slice(reach), slice(reach + examples, 2 * reach + examples + SPAN)):
            text.words[unused], text.before[unused], text.after[unused] = 2 * self._size, 0, 0
        batches = self._batches(self._objective, examples, reach, True, buffers)
        _lay_text(batches, text, _scattering_stride(len(batches.rows)), self._size, key)
        _lay_noise(batches, self._noise, self._size, ~key)
        return batches

    def pairs(
        self, pairs: Ids, chances: AliasTable, count: int, against_outputs: bool, key: np.uint64, buffers: Buffers
    ) -> Batches:
        """`count` pairs, drawn by their chances."""
        batches = self._batches(PAIRS, count, 0, against_outputs, buffers)
        batches.rows[-1:], batches.windows[-1:] = 2 * self._size, 0
        first_target = self._size if against_outputs else 0
        _lay_pairs(batches, pairs, chances, count, first_target, key)
        _lay_noise(batches, self._noise, first_target, ~key)
        return batches

    def _batches(self, objective: int, examples: int, reach: int, against_outputs: bool, buffers: Buffers) -> Batches:
        count = -(-examples // SPAN)
        pool = pool_size(objective, reach, self._negatives)
        rows = buffers.take("rows", np.int32, count, slot_count(reach, pool))
        windows = buffers.take("windows", np.int16, count, SPAN, 2)
        return Batches(objective, reach, pool, self._negatives, against_outputs, rows, windows)
