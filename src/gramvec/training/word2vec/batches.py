"""Laying examples of negative sampling out in batches, from the ids alone.

A batch is SPAN neighbouring examples. It has a line of slots, and a slot names a row of the weights. Example e has
input slot `reach + e`, and its window is a range of input slots. The target slots follow in the same order, and then
the noise. The rows are the input vectors of all tokens, then their output vectors, then one of zeros for unused slots.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, Ids
from gramvec.kernels.alias import AliasTable, choose
from gramvec.kernels.jit import kernel
from gramvec.kernels.random import below, draw

GROUPS = 8
MEMBERS = 32  # of a group, which share their noise words; with 64, CBOW's scores fall
SPAN = GROUPS * MEMBERS
CBOW, SKIPGRAM, PAIRS = range(3)
_NOISY_TARGETS = 5  # a skip-gram example draws noise words for at most this many targets
_STRANDS = 32  # batches are taken in turn from this many parts of a chunk


class Batches(NamedTuple):
    """A batch's slots are `side` input rows, `side` target rows, then `pool` noise rows for each group."""

    objective: int
    reach: int  # slots of context before and after the SPAN examples, on each side
    pool: int
    negatives: int
    against_outputs: bool  # pairs may be scored against input vectors instead
    rows: Ids  # batch, slot
    windows: NDArray[np.int16]  # batch, example: its first slot and the one after its last; equal where unused


@kernel
def _drop_ends(tokens: Ids, words: Ids, units: Ids) -> int:
    """Keep the words that have a neighbour, and number their units."""
    made = unit = 0
    for at in range(len(tokens)):
        words[np.uint64(made)], units[np.uint64(made)] = tokens[at], unit
        if tokens[at] == END:
            unit += 1
        elif (at > 0 and tokens[at - 1] != END) or (at + 1 < len(tokens) and tokens[at + 1] != END):
            made += 1
    return made


@kernel
def _lay_text(batches: Batches, words: Ids, units: Ids, order: NDArray[np.int64], size: int, key: np.uint64) -> None:
    reach = batches.reach
    side = SPAN + 2 * reach
    for batch in range(len(batches.rows)):
        origin = order[batch] * SPAN - reach
        least, most = side, 0  # the slots that some window covers
        end = min(reach + SPAN, len(words) - origin)
        for slot in range(reach, end):
            at = origin + slot
            radius = 1 + below(draw(key, at), reach)
            unit = units[np.uint64(at)]
            low, high = max(0, at - radius), min(len(words), at + radius + 1)
            while units[np.uint64(low)] != unit:
                low += 1
            while units[np.uint64(high - 1)] != unit:
                high -= 1
            batches.windows[batch, np.uint64(slot - reach), 0] = low - origin
            batches.windows[batch, np.uint64(slot - reach), 1] = high - origin
            least, most = min(least, low - origin), max(most, high - origin)
        for slot in range(least, most):
            centre = reach <= slot < end
            word = words[np.uint64(origin + slot)]
            if centre or batches.objective == CBOW:
                batches.rows[batch, np.uint64(slot)] = word
            if centre or batches.objective == SKIPGRAM:
                batches.rows[batch, np.uint64(side + slot)] = size + word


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

    def text(self, tokens: Ids, key: np.uint64) -> Batches:
        """Every token that has a neighbour in its unit becomes one example."""
        words, units = np.empty_like(tokens), np.empty_like(tokens)
        examples = _drop_ends(tokens, words, units)
        batches = self._blank(self._objective, examples, self._window, against_outputs=True)
        count = len(batches.rows)
        order = np.argsort(np.arange(count) % (1 + count // _STRANDS), kind="stable")
        _lay_text(batches, words[:examples], units, order, self._size, key)
        _lay_noise(batches, self._noise, self._size, ~key)
        return batches

    def pairs(self, pairs: Ids, chances: AliasTable, count: int, against_outputs: bool, key: np.uint64) -> Batches:
        """`count` pairs, drawn by their chances."""
        batches = self._blank(PAIRS, count, 0, against_outputs)
        first_target = self._size if against_outputs else 0
        _lay_pairs(batches, pairs, chances, count, first_target, key)
        _lay_noise(batches, self._noise, first_target, ~key)
        return batches

    def _blank(self, objective: int, examples: int, reach: int, against_outputs: bool) -> Batches:
        count = -(-examples // SPAN)
        pool = pool_size(objective, reach, self._negatives)
        rows = np.full((count, slot_count(reach, pool)), 2 * self._size, np.int32)
        windows = np.zeros((count, SPAN, 2), np.int16)
        return Batches(objective, reach, pool, self._negatives, against_outputs, rows, windows)
