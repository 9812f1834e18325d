"""The output side of a batch: from hidden vectors to scores, errors, and steps on the targets and the noise words.

A block of examples is scored against a list of common rows, each of which is read once for the whole block. They are
the group's noise words and, in skip-gram, every target within the block's reach. In CBOW and pairs, each example has
one target of its own instead. A block has BLOCK scores for each common row, and then those of its own targets.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import (
    LANES,
    Floats,
    Lanes,
    aligned_zeros,
    fma,
    load,
    padded,
    prefetch_for_later,
    splat,
    store,
    total,
    totals,
    where_positive,
)
from gramvec.kernels.maths import logistic
from gramvec.kernels.strips import (
    BLOCK,
    STRIP,
    add_products,
    fma_block,
    gather_block,
    load_block,
    load_strip,
    splat_block,
    store_block,
    zero_block,
)
from gramvec.training.word2vec.batches import GROUPS, MEMBERS, SKIPGRAM, SPAN
from gramvec.training.word2vec.slots import (
    Batch,
    add_step,
    destination_of,
    example_in_turn,
    first_target,
    pending_at,
    row_at,
    window_of,
)

_BLOCKS_A_GROUP = MEMBERS // BLOCK
# Rows are fetched ahead while the common rows keep the processor busy: four lists, with an entry for each of those.
_OUTPUTS, _PENDING_OUTPUTS, _INPUTS, _PENDING_INPUTS = range(4)


class OutputScratch(NamedTuple):
    common_rows: NDArray[np.int64]  # offsets in the weights
    common_sums: NDArray[np.int64]  # offsets in `summed_steps`
    own_targets: NDArray[np.int64]  # offsets in the weights
    products: Floats  # for each score, LANES partial sums
    gains: Floats  # how often each score counts; negative for noise
    slopes: Floats  # for each score; it holds the score itself for a moment before
    summed_steps: Floats  # over the group: a row for each noise word, then for each target slot within its reach
    wanted: NDArray[np.int64]  # list, entry: offsets of rows to fetch ahead


def new_output_scratch(width: int, window: int, pool: int) -> OutputScratch:
    common = pool + BLOCK + 2 * window
    scores = padded(BLOCK * common + LANES)
    return OutputScratch(
        common_rows=np.zeros(common, np.int64),
        common_sums=np.zeros(common, np.int64),
        own_targets=np.zeros(BLOCK, np.int64),
        products=aligned_zeros(scores * LANES),
        gains=aligned_zeros(scores),
        slopes=aligned_zeros(scores),
        summed_steps=aligned_zeros((pool + MEMBERS + 2 * window) * width),
        wanted=np.zeros((4, common), np.int64),
    )


@inline
def _list_noise(batch: Batch, scratch: OutputScratch, block: int) -> int:
    """List the noise words, which count `negatives` times for each target. Gives the number of the block's targets."""
    first_noise = 2 * first_target(batch) + block // _BLOCKS_A_GROUP * batch.pool
    for index in range(batch.pool):
        scratch.common_rows[index] = row_at(batch, first_noise + index)
        scratch.common_sums[index] = index * batch.width
    all_targets = 0
    for member in range(BLOCK):
        low, high = window_of(batch, example_in_turn(batch, block * BLOCK + member))
        targets = max(high - low - 1, 0) if batch.objective == SKIPGRAM else int(low < high)
        gain = np.float32(-targets * batch.negatives) / np.float32(batch.pool)
        scratch.gains[member] = scratch.gains[BLOCK + member] = gain
        all_targets += targets
    for at in range(LANES, batch.pool * BLOCK, LANES):
        store(scratch.gains, at, load(scratch.gains, 0))
    return all_targets


@inline
def _list_own_targets(batch: Batch, scratch: OutputScratch, block: int) -> None:
    store(scratch.gains, batch.pool * BLOCK, splat(0))  # the padding counts for nothing
    for member in range(BLOCK):
        example = example_in_turn(batch, block * BLOCK + member)
        low, high = window_of(batch, example)
        scratch.own_targets[member] = row_at(batch, first_target(batch) + batch.reach + example)
        scratch.gains[np.uint64(batch.pool * BLOCK + member)] = low < high


@inline
def _list_common_targets(batch: Batch, scratch: OutputScratch, block: int) -> int:
    """Skip-gram: a target counts for the examples whose windows hold it. Gives the number of all common rows."""
    first = block * BLOCK
    least, most = first_target(batch), 0
    for example in range(first, first + BLOCK):
        low, high = window_of(batch, example)
        if low < high:
            least, most = min(least, low), max(most, high)
    count = batch.pool + max(most - least, 0)
    for at in range(batch.pool * BLOCK, count * BLOCK + LANES, LANES):
        store(scratch.gains, at, splat(0))

    shift = batch.pool - least  # from a slot to its index among the common rows
    for slot in range(least, most):
        scratch.common_rows[slot + shift] = row_at(batch, first_target(batch) + slot)
        scratch.common_sums[slot + shift] = (batch.pool + slot - first // MEMBERS * MEMBERS) * batch.width
    for member in range(BLOCK):
        low, high = window_of(batch, first + member)
        for slot in range(low, high):
            scratch.gains[np.uint64((slot + shift) * BLOCK + member)] = slot != batch.reach + first + member
    return count


@inline
def _list_wanted(batch: Batch, scratch: OutputScratch, block: int) -> None:
    """The next block's targets, a share of the next group's noise, and a share of the next batch's inputs."""
    wanted = scratch.wanted
    lead = 2 * batch.reach if batch.objective == SKIPGRAM else batch.reach
    for member in range(BLOCK):
        turn = block * BLOCK + member
        target = first_target(batch) + lead + example_in_turn(batch, (turn + BLOCK) % SPAN)
        rows = batch.rows if turn + BLOCK < SPAN else batch.next_rows
        wanted[_OUTPUTS, member] = rows[np.uint64(target)] * batch.width
        wanted[_PENDING_OUTPUTS, member] = pending_at(batch, target)
        wanted[_INPUTS, member] = batch.next_rows[np.uint64(batch.reach + turn)] * batch.width
        wanted[_PENDING_INPUTS, member] = pending_at(batch, batch.reach + turn)

    first_noise, noises = 2 * first_target(batch), GROUPS * batch.pool
    first = batch.pool * block // _BLOCKS_A_GROUP
    for noise in range(first, batch.pool * (block + 1) // _BLOCKS_A_GROUP):
        if noise + batch.pool < noises:
            row = batch.rows[np.uint64(first_noise + noise + batch.pool)]
        else:
            row = batch.next_rows[np.uint64(first_noise + noise + batch.pool - noises)]
        wanted[_OUTPUTS, BLOCK + noise - first] = row * batch.width
        wanted[_PENDING_OUTPUTS, BLOCK + noise - first] = pending_at(batch, first_noise + noise)


@inline
def _score_common(batch: Batch, scratch: OutputScratch, hidden: int, common: int, lane: int) -> None:
    """The partial sums of one strip of lanes."""
    for index in range(common):
        row = scratch.common_rows[index]
        fetching = lane == 0 and index <= BLOCK + batch.pool // _BLOCKS_A_GROUP
        output, pending = scratch.wanted[_OUTPUTS, index], scratch.wanted[_PENDING_OUTPUTS, index]
        products = zero_block()
        for k in range(0, batch.width, LANES):
            if fetching:
                prefetch_for_later(batch.weights, output + k)
                prefetch_for_later(batch.pending, pending + k)
            vectors = load_block(batch.hidden, hidden + k * BLOCK + lane)
            products = fma_block(vectors, load_strip(batch.weights, row + k + lane), products)
        store_block(scratch.products, index * BLOCK * LANES + lane, products)


@inline
def _score_own_targets(batch: Batch, scratch: OutputScratch, hidden: int, lane: int) -> None:
    products = zero_block()
    for k in range(0, batch.width, LANES):
        targets = gather_block(batch.weights, scratch.own_targets, k + lane)
        products = fma_block(load_block(batch.hidden, hidden + k * BLOCK + lane), targets, products)
    store_block(scratch.products, batch.pool * BLOCK * LANES + lane, products)


@inline
def _take_slopes(scratch: OutputScratch, scores: int) -> Lanes:
    """Turn a block's products into slopes, and give their losses."""
    for at in range(0, scores, LANES):
        store(scratch.slopes, at, totals(scratch.products, at * LANES))
    losses = splat(0)
    for at in range(0, scores, LANES):
        gain = load(scratch.gains, at)
        sign = where_positive(gain, 1, -1)
        loss, slope = logistic(sign * load(scratch.slopes, at))
        store(scratch.slopes, at, gain * slope)
        losses = fma(sign * gain, loss, losses)
    return losses


@inline
def _pass_back(batch: Batch, scratch: OutputScratch, hidden: int, common: int, lane: int) -> None:
    """Make a block's errors, and add to the common rows' steps, in one strip of lanes."""
    for k in range(0, batch.width, LANES):
        column, errors = k + lane, zero_block()
        if batch.objective != SKIPGRAM:
            targets = gather_block(batch.weights, scratch.own_targets, column)
            errors = fma_block(splat_block(scratch.slopes, common * BLOCK), targets, errors)
        vectors = load_block(batch.hidden, hidden + k * BLOCK + lane)
        for index in range(common):
            if lane == 0:
                prefetch_for_later(batch.weights, scratch.wanted[_INPUTS, index] + k)
                prefetch_for_later(batch.pending, scratch.wanted[_PENDING_INPUTS, index] + k)
            slopes = splat_block(scratch.slopes, index * BLOCK)
            errors = fma_block(slopes, load_strip(batch.weights, scratch.common_rows[index] + column), errors)
            add_products(scratch.summed_steps, scratch.common_sums[index] + column, slopes, vectors)
        store_block(batch.hidden, hidden + (k - batch.width) * BLOCK + lane, errors)


@inline
def _step_own_targets(batch: Batch, scratch: OutputScratch, hidden: int, block: int) -> None:
    for member in range(BLOCK):
        to = destination_of(batch, first_target(batch) + batch.reach + example_in_turn(batch, block * BLOCK + member))
        slope = scratch.slopes[np.uint64(batch.pool * BLOCK + member)]
        for k in range(0, batch.width, LANES):
            add_step(batch, to, k, slope, load(batch.hidden, hidden + k * BLOCK + member * LANES))


@inline
def _step_common(batch: Batch, scratch: OutputScratch, group: int) -> None:
    first_noise = 2 * first_target(batch) + group * batch.pool
    targets = MEMBERS + 2 * batch.reach if batch.objective == SKIPGRAM else 0
    for index in range(batch.pool + targets):
        slot = first_noise + index if index < batch.pool else first_target(batch) + group * MEMBERS + index - batch.pool
        to, summed = destination_of(batch, slot), index * batch.width
        for k in range(0, batch.width, LANES):
            add_step(batch, to, k, np.float32(1), load(scratch.summed_steps, summed + k))
            store(scratch.summed_steps, summed + k, splat(0))


@inline
def train_outputs(batch: Batch, scratch: OutputScratch) -> tuple[np.float32, int]:
    """Gives the sum of the batch's losses, and the number of its targets."""
    losses, targets = splat(0), 0
    for block in range(SPAN // BLOCK):
        hidden = (block + 1) * BLOCK * batch.width
        targets += _list_noise(batch, scratch, block)
        if batch.objective == SKIPGRAM:
            common = scored = _list_common_targets(batch, scratch, block)
        else:
            _list_own_targets(batch, scratch, block)
            common, scored = batch.pool, batch.pool + 1
        _list_wanted(batch, scratch, block)
        for lane in range(0, LANES, STRIP):
            _score_common(batch, scratch, hidden, common, lane)
            if batch.objective != SKIPGRAM:
                _score_own_targets(batch, scratch, hidden, lane)
        losses += _take_slopes(scratch, scored * BLOCK)
        for lane in range(0, LANES, STRIP):
            _pass_back(batch, scratch, hidden, common, lane)
        if batch.objective != SKIPGRAM:
            _step_own_targets(batch, scratch, hidden, block)
        if (block + 1) % _BLOCKS_A_GROUP == 0:
            _step_common(batch, scratch, block // _BLOCKS_A_GROUP)
    return total(losses), targets
