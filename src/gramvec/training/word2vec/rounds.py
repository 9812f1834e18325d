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
from gramvec.kernels.loops import short_range
from gramvec.training.word2vec.batches import GROUPS, MEMBERS, PAIRS, SKIPGRAM, SPAN, Batches
from gramvec.training.word2vec.buffers import Buffers

UNSHARED = 0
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
_TALLY = np.dtype([("load", np.float32), ("uses", np.int32)])
_SETTLED = np.dtype([("rate", np.float32), ("place", np.int32)])  # takes the place of a tally


class Rounds(NamedTuple):
    first_batches: NDArray[np.int64]  # of each round, then the end
    first_shared: NDArray[np.int64]  # likewise, in `shared`
    shared: Ids  # each round's shared rows, in the order of their first use
    stiff_cuts: Floats  # for each of those, the share of its step along the stiff direction to take away
    places: Ids  # batch, slot: the row's place among its round's shared rows, from 1 on, or UNSHARED
    rates: Floats  # batch, slot: the rate, less for a row with a high load


class _Tallies(NamedTuple):
    """Zeros between rounds."""

    by_row: NDArray[np.void]
    settled: NDArray[np.void]  # the same memory
    used: Ids  # the round's rows, each once


@inline
def _tally(rows: Ids, loads: Floats, tallies: _Tallies) -> int:
    """Add up a round's loads, and list its rows. Gives their number. No branch depends on a row."""
    count = 0
    for batch in range(len(rows)):
        line = rows[batch]
        for slot in range(len(line)):
            row = line[slot]
            tally = tallies.by_row[np.uint32(row)]
            uses = tally["uses"]
            tally["load"], tally["uses"] = tally["load"] + loads[slot], uses + 1
            tallies.used[np.uint64(count)] = row
            count += uses == 0
    return count


@inline
def _divisor(load: np.float32, batches: int) -> np.float32:
    crowding = load * np.float32(1 / (_CROWDED * batches))
    return max(np.float32(1), load * min(max(np.float32(1), crowding), np.float32(_STIFFNESS)))


@inline
def _settle(used: Ids, batches: int, rate: np.float32, tallies: _Tallies, shared: Ids, cuts: Floats) -> int:
    """Give each row its rate and place, and list the shared ones. Gives their number."""
    count = 0
    for index in range(len(used)):
        row = np.uint32(used[index])
        load, is_shared = tallies.by_row[row]["load"], tallies.by_row[row]["uses"] > 1
        divisor = _divisor(load, batches)
        tallies.settled[row]["rate"] = rate / divisor
        tallies.settled[row]["place"] = is_shared * (count + 1)
        shared[np.uint64(count)] = row
        cuts[np.uint64(count)] = np.float32(1) - divisor / max(np.float32(1), load * np.float32(_STIFFNESS))
        count += is_shared
    return count


@kernel
def _fill(rounds: Rounds, rows: Ids, rate: np.float32, loads: Floats, tallies: _Tallies) -> None:
    for number in range(len(rounds.first_batches) - 1):
        first, last = rounds.first_batches[number], rounds.first_batches[number + 1]
        used, start = tallies.used[: _tally(rows[first:last], loads, tallies)], rounds.first_shared[number]
        count = _settle(used, last - first, rate, tallies, rounds.shared[start:], rounds.stiff_cuts[start:])
        rounds.first_shared[number + 1] = start + count
        for batch in range(first, last):
            line, places, rates = rows[batch], rounds.places[batch], rounds.rates[batch]
            for slot in short_range(len(line), 1):
                settled = tallies.settled[np.uint32(line[np.uint64(slot)])]
                places[np.uint64(slot)], rates[np.uint64(slot)] = settled["place"], settled["rate"]
        for index in range(len(used)):
            tally = tallies.by_row[np.uint32(used[index])]
            tally["load"], tally["uses"] = 0, 0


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


def in_rounds(batches: Batches, most: int, rate: float, rows: int, buffers: Buffers) -> Rounds:
    """Rounds of equal size, with at most `most` batches each, for weights of so many rows."""
    count, slots = batches.rows.shape
    number = -(-count // most)
    rounds = Rounds(
        first_batches=np.arange(number + 1) * count // max(number, 1),
        first_shared=np.zeros(number + 1, np.int64),
        shared=buffers.take("shared", np.int32, count * slots // 2 + 1),
        stiff_cuts=buffers.take("stiff cuts", np.float32, count * slots // 2 + 1),
        places=buffers.take("places", np.int32, count, slots),
        rates=buffers.take("rates", np.float32, count, slots),
    )
    by_row = buffers.take("tallies", _TALLY, rows)
    tallies = _Tallies(by_row, by_row.view(_SETTLED), buffers.take("used", np.int32, min(rows, most * slots) + 1))
    _fill(rounds, batches.rows, np.float32(rate), _slot_loads(batches, rate), tallies)
    return rounds
