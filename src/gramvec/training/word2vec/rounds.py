"""Grouping batches into rounds. The batches of a round can run in any order, or all at once.

A row that a round uses once takes its step at once. Any other is shared: it stays as it is during the round, and then
takes the sum of its steps. Those all follow the same old scores, so many of them would overshoot. Hence each use adds
to the row's load, and the row's steps are divided by its load where that passes 1.

One direction overshoots far sooner than the others. All input vectors have a large part in common, and so have all
output vectors, so a step along the other side's mean moves every score at once. That is the stiff direction.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import Floats
from gramvec.training.word2vec.batches import GROUPS, MEMBERS, PAIRS, SKIPGRAM, SPAN, Batches

UNSHARED = -1
# The load of taking part in one pair, at a rate of 1. English text still trains well with a third of these.
_INPUT_LOAD, _TARGET_LOAD, _NOISE_LOAD = 0.55, 0.2, 0.03
_PAIR_FACTORS = (
    3,
    8,
    2,
)  # for those three: the words that are related to one word lie closer than its neighbours in text
_USUAL_NEGATIVES = 10  # more than these make an input's steps larger
_STIFFNESS = 12  # how many times a load counts along the stiff direction
# Past this load for each batch, a row fills much of the round. It then meets the same few rows again and again,
# which makes every direction stiff.
_CROWDED = 0.1
_TALLY = np.dtype([("load", np.float32), ("round", np.int32), ("place", np.int32)])


class Rounds(NamedTuple):
    first_batches: NDArray[np.int64]  # of each round, then the end
    first_shared: NDArray[np.int64]  # likewise, in `shared`
    shared: Ids  # each round's shared rows, in the order of their second use
    stiff_cuts: Floats  # for each of those, the share of its step along the stiff direction to take away
    places: Ids  # batch, slot: the row's place among its round's shared rows, or UNSHARED
    rates: Floats  # batch, slot: the rate, less for a row with a high load; 0 for an unused slot


@inline
def _tally(rows: Ids, number: int, loads: Floats, tallies: NDArray[np.void], shared: Ids) -> int:
    """Add up a round's loads, and list its shared rows. Gives their number. No branch depends on a row."""
    unused, count = len(tallies) - 1, 0
    for batch in range(len(rows)):
        for slot in range(rows.shape[1]):
            row = rows[batch, slot]
            tally = tallies[np.uint32(row)]
            met = tally["round"] == number + 1  # otherwise the tally is blank, or an earlier round's
            place = tally["place"] | (np.int32(met) - 1)  # UNSHARED unless met
            newly_shared = met & (place == UNSHARED) & (row != unused)
            shared[np.uint64(count)] = row
            tally["round"] = number + 1
            tally["place"] = place + newly_shared * (count + 1)
            tally["load"] = tally["load"] * np.float32(met) + loads[slot]
            count += newly_shared
    tallies[unused]["load"] = np.inf  # for a rate of 0
    return count


@inline
def _divisor(load: np.float32, batches: int) -> np.float32:
    crowding = load * np.float32(1 / (_CROWDED * batches))
    return max(np.float32(1), load * min(max(np.float32(1), crowding), np.float32(_STIFFNESS)))


@kernel
def _fill(rounds: Rounds, rows: Ids, rate: np.float32, loads: Floats, tallies: NDArray[np.void]) -> None:
    for number in range(len(rounds.first_batches) - 1):
        first, last = rounds.first_batches[number], rounds.first_batches[number + 1]
        start = rounds.first_shared[number]
        end = start + _tally(rows[first:last], number, loads, tallies, rounds.shared[start:])
        rounds.first_shared[number + 1] = end
        for at in range(start, end):
            load = tallies[np.uint32(rounds.shared[at])]["load"]
            rounds.stiff_cuts[at] = 1 - _divisor(load, last - first) / max(1, load * np.float32(_STIFFNESS))
        for batch in range(first, last):
            line, places, rates = rows[batch], rounds.places[batch], rounds.rates[batch]
            for slot in range(len(line)):
                tally = tallies[np.uint32(line[slot])]
                places[slot], rates[slot] = tally["place"], tally["load"]
            for slot in range(len(line)):  # apart from the lookups, so that it takes many slots at once
                rates[slot] = rate / _divisor(rates[slot], last - first)


def _slot_loads(batches: Batches, rate: float) -> Floats:
    pairs = 1 if batches.objective == PAIRS else batches.reach + 1  # that a word is in, on average
    targets = pairs if batches.objective == SKIPGRAM else 1  # of an example
    loads = [
        _INPUT_LOAD * pairs * max(1, batches.negatives / _USUAL_NEGATIVES),
        _TARGET_LOAD * targets,
        _NOISE_LOAD * MEMBERS * targets * batches.negatives / batches.pool,
    ]
    side, factors = SPAN + 2 * batches.reach, _PAIR_FACTORS if batches.objective == PAIRS else 1
    return np.repeat(np.array(loads) * factors * rate, [side, side, GROUPS * batches.pool]).astype(np.float32)


def in_rounds(batches: Batches, most: int, rate: float, rows: int) -> Rounds:
    """Rounds of equal size, with at most `most` batches each, for weights of so many rows."""
    count = len(batches.rows)
    number = -(-count // most)
    rounds = Rounds(
        first_batches=np.arange(number + 1) * count // max(number, 1),
        first_shared=np.zeros(number + 1, np.int64),
        shared=np.empty(batches.rows.size // 2 + 1, np.int32),
        stiff_cuts=np.empty(batches.rows.size // 2, np.float32),
        places=np.empty_like(batches.rows),
        rates=np.empty(batches.rows.shape, np.float32),
    )
    _fill(rounds, batches.rows, np.float32(rate), _slot_loads(batches, rate), np.zeros(rows, _TALLY))
    return rounds
