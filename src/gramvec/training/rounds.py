"""Planning rounds of negative sampling, from the ids alone.

A task is SPAN examples, and a round is some tasks from far apart in the text. All gradients of a round are taken
at its starting weights, so its tasks run in any order on any threads. A row that one slot alone uses is updated in
place. The changes to any other row go to spare rows and are summed in a fixed order when the round ends.
"""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import END, Ids
from gramvec.kernels.alias import AliasTable, choose
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import BLOCK, Floats
from gramvec.kernels.random import below, draw

GROUPS = int(
    os.environ.get("GROUPS_", 16)
)  # in a task; a group's BLOCK examples stand this far apart and share their noise words
SPAN = GROUPS * BLOCK
CBOW, SKIPGRAM, PAIRS = range(3)
# A row's summed change is scaled down to this many uses a round; beyond that the sum would overshoot and explode.
MOST_USES = int(os.environ.get("MOST", 32))
_IN = int(os.environ.get("INUSE", 4))


class Plan(NamedTuple):
    """A task's slots are `side` input rows, `side` target rows, then `pool` noise rows for each group."""

    objective: int
    reach: int  # slots of context before and after the SPAN examples, on each side
    pool: int
    negatives: int
    round_tasks: int
    rows: Ids  # task, slot; -1 where unused
    windows: NDArray[np.int16]  # task, example: its first slot and the one after its last; equal where unused
    outlets: Ids  # task, slot: the row itself, or the spare row that takes its change
    merges: Ids  # (row, first spare row, spare rows), round after round
    scales: Floats  # for each merge
    round_merges: NDArray[np.int64]  # where each round's merges start


def slot_count(reach: int, pool: int) -> int:
    return 2 * (SPAN + 2 * reach) + GROUPS * pool


def _blank(objective: int, examples: int, reach: int, pool: int, negatives: int, round_tasks: int) -> Plan:
    rounds = -(-examples // (SPAN * round_tasks))
    rows = np.full((rounds * round_tasks, slot_count(reach, pool)), -1, np.int32)
    windows, most = np.zeros((len(rows), SPAN, 2), np.int16), rows.size // 2
    merging = np.empty((most, 3), np.int32), np.empty(most, np.float32), np.zeros(rounds + 1, np.int64)
    return Plan(objective, reach, pool, negatives, round_tasks, rows, windows, np.empty_like(rows), *merging)


@kernel
def _drop_ends(tokens: Ids, words: Ids, units: Ids) -> int:
    """Keep the words that have a neighbour, and number their units."""
    made = unit = 0
    for at in range(len(tokens)):
        words[made], units[made] = tokens[at], unit
        if tokens[at] == END:
            unit += 1
        elif (at > 0 and tokens[at - 1] != END) or (at + 1 < len(tokens) and tokens[at + 1] != END):
            made += 1
    return made


@kernel
def _lay_text(plan: Plan, words: Ids, units: Ids, size: int, key: np.uint64) -> None:
    side, rounds = SPAN + 2 * plan.reach, len(plan.round_merges) - 1
    for task in range(len(plan.rows)):
        origin = (task % plan.round_tasks * rounds + task // plan.round_tasks) * SPAN - plan.reach
        least, most, end = side, 0, min(plan.reach + SPAN, len(words) - origin)
        for slot in range(plan.reach, end):
            at = origin + slot
            radius = 1 + below(draw(key, at), plan.reach)
            low, high = max(0, at - radius), min(len(words), at + radius + 1)
            while units[low] != units[at]:
                low += 1
            while units[high - 1] != units[at]:
                high -= 1
            plan.windows[task, slot - plan.reach, 0] = low - origin
            plan.windows[task, slot - plan.reach, 1] = high - origin
            least, most = min(least, low - origin), max(most, high - origin)
        for slot in range(least, most):
            centre = plan.reach <= slot < end
            if centre or plan.objective == CBOW:
                plan.rows[task, slot] = words[origin + slot]
            if centre or plan.objective == SKIPGRAM:
                plan.rows[task, side + slot] = size + words[origin + slot]


@kernel
def _lay_pairs(plan: Plan, pairs: Ids, chances: AliasTable, count: int, targets: int, key: np.uint64) -> None:
    for example in range(count):
        task, slot = divmod(example, SPAN)
        plan.outlets[task, slot] = choose(chances, draw(key, example))
    for example in range(count):  # apart from the draws, so that the cache misses overlap
        task, slot = divmod(example, SPAN)
        pair = plan.outlets[task, slot]
        plan.rows[task, slot], plan.rows[task, SPAN + slot] = pairs[pair, 0], targets + pairs[pair, 1]
        plan.windows[task, slot, 0], plan.windows[task, slot, 1] = slot, slot + 1


@kernel
def _lay_noise(plan: Plan, noise: AliasTable, targets: int, key: np.uint64) -> None:
    slots = plan.rows.shape[1]
    for task in range(len(plan.rows)):
        if plan.rows[task, plan.reach] >= 0:
            for slot in range(2 * (SPAN + 2 * plan.reach), slots):
                plan.rows[task, slot] = targets + choose(noise, draw(key, task * slots + slot))


@kernel
def _find_shared(plan: Plan, spare: int, tally: Ids, distinct: Ids, input_uses: int, target_uses: int) -> None:
    """Fill in outlets and merges. A row of `tally` is (slots, uses), and zero between rounds."""
    side, slots, merges = SPAN + 2 * plan.reach, plan.rows.shape[1], 0
    for turn in range(len(plan.round_merges) - 1):
        tasks, shared = range(turn * plan.round_tasks, (turn + 1) * plan.round_tasks), 0
        for task in tasks:
            for slot in range(slots):
                row = plan.rows[task, slot]
                if row >= 0:
                    tally[np.uint32(row), 0] += 1
                    tally[np.uint32(row), 1] += input_uses if slot < side else target_uses if slot < 2 * side else BLOCK
                    distinct[shared] = row
                    shared += tally[np.uint32(row), 0] == 2
        free = spare
        for i in range(shared):
            row = distinct[i]
            plan.merges[merges, 0], plan.merges[merges, 1], plan.merges[merges, 2] = row, free, tally[row, 0]
            plan.scales[merges] = min(1, MOST_USES / tally[row, 1])
            tally[row, 0], free, merges = free, free + tally[row, 0], merges + 1  # now the row's next spare row
        plan.round_merges[turn + 1] = merges
        for task in tasks:
            for slot in range(slots):
                row = plan.rows[task, slot]
                if row >= 0:
                    outlet = tally[np.uint32(row), 0]
                    plan.outlets[task, slot] = row if outlet == 1 else outlet
                    tally[np.uint32(row), 0], tally[np.uint32(row), 1] = (outlet + 1) * (outlet != 1), 0
        for i in range(shared):
            tally[distinct[i], 0] = 0


class Planner:
    """Rows are `size` input vectors, `size` output vectors, then the spare rows."""

    def __init__(self, noise: AliasTable, objective: int, window: int, negatives: int, round_tasks: int) -> None:
        self._noise, self._size, self._negatives, self._round_tasks = noise, len(noise), negatives, round_tasks
        self._objective, self._window = objective, window
        # Skip-gram's examples have about window + 1 targets each; their noise words count more than once.
        self._pool = negatives * (-(-(window + 1) // int(os.environ.get("POOL", 3))) if objective == SKIPGRAM else 1)
        self.slots = slot_count(window, self._pool)
        self.rows = 2 * self._size + round_tasks * self.slots

    def text(self, tokens: Ids, key: np.uint64) -> Plan:
        """Every token that has a neighbour in its unit becomes one example."""
        words, units = np.empty_like(tokens), np.empty_like(tokens)
        count = _drop_ends(tokens, words, units)
        plan = _blank(self._objective, count, self._window, self._pool, self._negatives, self._round_tasks)
        _lay_text(plan, words[:count], units, self._size, key)
        return self._complete(plan, self._size, key, _IN, 1 if self._objective == CBOW else _IN)

    def pairs(self, pairs: Ids, chances: AliasTable, count: int, against_outputs: bool, key: np.uint64) -> Plan:
        """`count` pairs, drawn by their chances."""
        plan = _blank(PAIRS, count, 0, self._negatives, self._negatives, self._round_tasks)
        _lay_pairs(plan, pairs, chances, count, self._size * against_outputs, key)
        return self._complete(plan, self._size * against_outputs, key, 1, 1)

    def _complete(self, plan: Plan, targets: int, key: np.uint64, input_uses: int, target_uses: int) -> Plan:
        _lay_noise(plan, self._noise, targets, ~key)
        tally, distinct = np.zeros((2 * self._size, 2), np.int32), np.empty(self.rows, np.int32)
        _find_shared(plan, 2 * self._size, tally, distinct, input_uses, target_uses)
        return plan
