"""Planning batches of negative sampling, from the ids alone.

A batch is SPAN neighbouring examples. All its scores are taken first, and then all its steps.
A plan has a line of slots for each batch, and a slot names a row of the weights. Example e has input slot `reach + e`,
and its window is a range of input slots. The target slots follow in the same order, and then the noise.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, Ids
from gramvec.kernels.alias import AliasTable, choose
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import BLOCK, Floats
from gramvec.kernels.random import below, draw

# A group's BLOCK examples share their noise words. They stand GROUPS apart, so that their windows hardly overlap.
GROUPS = 16
SPAN = GROUPS * BLOCK
CBOW, SKIPGRAM, PAIRS = range(3)
# Steps follow stale scores, so too many on one row overshoot and explode. A slot's load is its rate times a weight,
# by its place as input, target or noise. A row's steps are scaled down until its load in the batch is at most 1,
# and further past a load of 4, where a few rows fill the batch and push each other.
_LOADS = {CBOW: (7, 1, 5), SKIPGRAM: (10, 10, 5), PAIRS: (0.625, 0.625, 5)}
_LOADS_WINDOW, _LOADS_NEGATIVES = 8, 10  # the weights hold for these, and grow with them
TALLIES = 1 << 13
_LARGEST_POOL = 128
_STRANDS = 32  # batches are taken in turn from this many parts of a chunk


class Plan(NamedTuple):
    """A batch's slots are `side` input rows, `side` target rows, then `pool` noise rows for each group."""

    objective: int
    reach: int  # slots of context before and after the SPAN examples, on each side
    pool: int
    negatives: int
    rate: float
    rows: Ids  # batch, slot
    scales: Floats  # batch, slot: 1 unless the row is overused; 0 for an unused slot
    windows: NDArray[np.int16]  # batch, example: its first slot and the one after its last; equal where unused


def _blank(objective: int, batches: int, reach: int, pool: int, negatives: int, rate: float) -> Plan:
    shape = batches, 2 * (SPAN + 2 * reach) + GROUPS * pool
    rows = np.full(shape, -1, np.int32)
    scales = np.empty(shape, np.float32)
    windows = np.zeros((batches, SPAN, 2), np.int16)
    return Plan(objective, reach, pool, negatives, float(rate), rows, scales, windows)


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
def _lay_text(plan: Plan, words: Ids, units: Ids, order: NDArray[np.int64], size: int, key: np.uint64) -> None:
    side = SPAN + 2 * plan.reach
    for batch in range(len(plan.rows)):
        origin = order[batch] * SPAN - plan.reach
        least, most = side, 0  # the slots that some window covers
        end = min(plan.reach + SPAN, len(words) - origin)
        for slot in range(plan.reach, end):
            at = origin + slot
            radius = 1 + below(draw(key, at), plan.reach)
            unit = units[np.uint64(at)]
            low, high = max(0, at - radius), min(len(words), at + radius + 1)
            while units[np.uint64(low)] != unit:
                low += 1
            while units[np.uint64(high - 1)] != unit:
                high -= 1
            plan.windows[batch, np.uint64(slot - plan.reach), 0] = low - origin
            plan.windows[batch, np.uint64(slot - plan.reach), 1] = high - origin
            least, most = min(least, low - origin), max(most, high - origin)
        for slot in range(least, most):
            centre = plan.reach <= slot < end
            word = words[np.uint64(origin + slot)]
            if centre or plan.objective == CBOW:
                plan.rows[batch, np.uint64(slot)] = word
            if centre or plan.objective == SKIPGRAM:
                plan.rows[batch, np.uint64(side + slot)] = size + word


@kernel
def _lay_pairs(plan: Plan, pairs: Ids, chances: AliasTable, count: int, targets: int, key: np.uint64) -> None:
    for batch in range(len(plan.rows)):
        slots = range(min(SPAN, count - batch * SPAN))
        for slot in slots:
            plan.rows[batch, slot] = choose(chances, draw(key, batch * SPAN + slot))
        for slot in slots:  # apart from the draws, so that the cache misses overlap
            pair = np.uint32(plan.rows[batch, slot])
            plan.rows[batch, slot], plan.rows[batch, SPAN + slot] = pairs[pair, 0], targets + pairs[pair, 1]
            plan.windows[batch, slot, 0], plan.windows[batch, slot, 1] = slot, slot + 1


@kernel
def _complete(plan: Plan, noise: AliasTable, targets: int, key: np.uint64, loads: Floats, tally: Floats) -> None:
    """Draw the noise words and set the scales. Rows are tallied modulo TALLIES, which keeps the tally in cache."""
    slots = plan.rows.shape[1]
    for batch in range(len(plan.rows)):
        for slot in range(2 * (SPAN + 2 * plan.reach), slots):
            plan.rows[batch, np.uint64(slot)] = targets + choose(noise, draw(key, batch * slots + slot))
        for slot in range(slots):
            tally[plan.rows[batch, slot] & (TALLIES - 1)] += loads[slot] * np.float32(plan.rows[batch, slot] >= 0)
        for slot in range(slots):
            row = plan.rows[batch, slot]
            load = tally[row & (TALLIES - 1)]
            scale = np.float32(1) / max(np.float32(1), load, load * load * np.float32(0.25))
            plan.rows[batch, slot] = max(row, 0)
            plan.scales[batch, slot] = scale * np.float32(row >= 0)
        for slot in range(slots):
            tally[plan.rows[batch, slot] & (TALLIES - 1)] = 0


class Planner:
    """Rows are the input vectors of all tokens, then their output vectors."""

    def __init__(self, noise: AliasTable, objective: int, window: int, negatives: int) -> None:
        self._noise = noise
        self._size = len(noise)
        self._negatives = negatives
        self._objective = objective
        self.window = window
        # A skip-gram example has about window + 1 targets; its noise words are weighted by how many it really has.
        self.pool = min(negatives * (window + 1), _LARGEST_POOL) if objective == SKIPGRAM else negatives

    def text(self, tokens: Ids, rate: float, key: np.uint64) -> Plan:
        """Every token that has a neighbour in its unit becomes one example."""
        words, units = np.empty_like(tokens), np.empty_like(tokens)
        count = _drop_ends(tokens, words, units)
        batches = -(-count // SPAN)
        plan = _blank(self._objective, batches, self.window, self.pool, self._negatives, rate)
        order = np.argsort(np.arange(batches) % (1 + batches // _STRANDS), kind="stable")
        _lay_text(plan, words[:count], units, order, self._size, key)
        return self._completed(plan, self._size, key)

    def pairs(
        self, pairs: Ids, chances: AliasTable, count: int, against_outputs: bool, rate: float, key: np.uint64
    ) -> Plan:
        """`count` pairs, drawn by their chances."""
        plan = _blank(PAIRS, -(-count // SPAN), 0, self._negatives, self._negatives, rate)
        _lay_pairs(plan, pairs, chances, count, self._size * against_outputs, key)
        return self._completed(plan, self._size * against_outputs, key)

    def _completed(self, plan: Plan, targets: int, key: np.uint64) -> Plan:
        loads = np.array(_LOADS[plan.objective], float) * plan.rate
        loads[: {CBOW: 1, SKIPGRAM: 2, PAIRS: 0}[plan.objective]] *= (plan.reach + 1) / (_LOADS_WINDOW + 1)
        loads[2] *= max(1, plan.negatives * (plan.reach + 1) / plan.pool) if plan.objective == SKIPGRAM else 1
        loads[0] *= max(1, plan.negatives / _LOADS_NEGATIVES)
        slot_loads = np.repeat(np.float32(loads), [SPAN + 2 * plan.reach] * 2 + [GROUPS * plan.pool])
        _complete(plan, self._noise, targets, ~key, slot_loads, np.zeros(TALLIES, np.float32))
        return plan
