"""The rows that one group of examples is scored against, and how much each score counts.

The common rows are the group's noise words and, in skip-gram, every target within its reach. In CBOW and pairs, each
example has one target of its own instead. Tables by row and member list those as one more row, after the common ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import LANES, Floats, aligned_zeros, load, splat, store
from gramvec.kernels.quads import QUAD
from gramvec.kernels.strips import STRIP, Shorts, aligned_shorts
from gramvec.training.word2vec.batches import MEMBERS, SKIPGRAM
from gramvec.training.word2vec.slots import Batch, example_of, first_target, row_at, window_of

QUADS = MEMBERS // QUAD


class Group(NamedTuple):
    slots: NDArray[np.int64]  # by row, and then by member for the own targets
    offsets: NDArray[np.int64]  # in the weights, likewise
    reaches: NDArray[np.int64]  # skip-gram, by quad: its first row of targets and the one after its last, both even
    gains: Floats  # row, member: how often the score counts; negative for noise
    scores: NDArray[np.int32]  # row, member
    own_slopes: Floats  # by member
    own_factors: Shorts  # by member, twice: from its target to that one's part of the error
    slopes_by_row: Shorts  # row, member
    slopes_by_pair: Shorts  # pair of rows, member, row of the pair
    paired_rows: Shorts  # for one strip of columns: the two strips that `pair_up` makes of each pair
    paired_members: Shorts  # likewise


def new_group(window: int, pool: int) -> Group:
    rows = pool + MEMBERS + 2 * window + 2 * QUAD
    return Group(
        slots=np.zeros(rows, np.int64),
        offsets=np.zeros(rows, np.int64),
        reaches=np.zeros((QUADS, 2), np.int64),
        gains=aligned_zeros(rows * MEMBERS),
        scores=aligned_zeros(rows * MEMBERS).view(np.int32),
        own_slopes=aligned_zeros(MEMBERS),
        own_factors=aligned_shorts(2 * MEMBERS),
        slopes_by_row=aligned_shorts(rows * MEMBERS),
        slopes_by_pair=aligned_shorts(rows * MEMBERS),
        paired_rows=aligned_shorts(rows * STRIP),
        paired_members=aligned_shorts(MEMBERS * STRIP),
    )


@inline
def noise_rows(batch: Batch) -> int:
    """An odd pool is filled up with a row that counts for nothing."""
    return batch.pool + batch.pool % 2


@inline
def _list_noise(batch: Batch, group: Group, number: int) -> int:
    """List the noise words, which count `negatives` times for each target. Gives the number of the group's targets."""
    first_noise = 2 * first_target(batch) + number * batch.pool
    for row in range(noise_rows(batch)):
        group.slots[row] = first_noise + min(row, batch.pool - 1)
    all_targets, each = 0, np.float32(-batch.negatives / batch.pool)
    for member in range(MEMBERS):
        low, high = window_of(batch, example_of(batch, number, member))
        targets = max(high - low - 1, 0) if batch.objective == SKIPGRAM else int(low < high)
        group.gains[member] = np.float32(targets) * each
        all_targets += targets
    for at in range(MEMBERS, noise_rows(batch) * MEMBERS, LANES):
        store(group.gains, at, load(group.gains, at % MEMBERS) if at < batch.pool * MEMBERS else splat(0))
    return all_targets


@inline
def _list_own_targets(batch: Batch, group: Group, number: int) -> None:
    row = noise_rows(batch)
    for member in range(MEMBERS):
        example = example_of(batch, number, member)
        low, high = window_of(batch, example)
        group.slots[np.uint64(row + member)] = first_target(batch) + batch.reach + example
        group.gains[np.uint64(row * MEMBERS + member)] = low < high


@inline
def _list_common_targets(batch: Batch, group: Group, number: int) -> None:
    """Skip-gram: a target counts for the examples whose windows hold it."""
    first, first_row, count = number * MEMBERS, noise_rows(batch), MEMBERS + 2 * batch.reach
    for index in range(count):
        group.slots[np.uint64(first_row + index)] = first_target(batch) + first + index
    for at in range(first_row * MEMBERS, (first_row + count) * MEMBERS, LANES):
        store(group.gains, at, splat(0))
    shift = first_row - first  # from a slot to its row
    for quad in range(QUADS):
        least, most = first_row + count, 0
        for member in range(quad * QUAD, (quad + 1) * QUAD):
            low, high = window_of(batch, first + member)
            if low < high:
                least, most = min(least, low + shift), max(most, high + shift)
            for row in range(low + shift, high + shift):
                group.gains[np.uint64(row * MEMBERS + member)] = 1
            group.gains[np.uint64((first_row + batch.reach + member) * MEMBERS + member)] = 0  # not its own target
        group.reaches[quad, 0], group.reaches[quad, 1] = least & -2, (most + 1) & -2


@inline
def list_rows(batch: Batch, group: Group, number: int) -> tuple[int, int]:
    """Gives the number of common rows, and of targets."""
    targets = _list_noise(batch, group, number)
    if batch.objective == SKIPGRAM:
        _list_common_targets(batch, group, number)
        common = listed = noise_rows(batch) + MEMBERS + 2 * batch.reach
    else:
        _list_own_targets(batch, group, number)
        common, listed = noise_rows(batch), noise_rows(batch) + MEMBERS
    for row in range(listed):
        group.offsets[row] = row_at(batch, group.slots[row])
    return common, targets
