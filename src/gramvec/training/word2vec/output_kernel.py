"""The output side of a batch: from slopes to errors, and to steps on the targets and the noise words.

Processors multiply shorts in pairs, and add the two products. So a sum over rows takes the rows two at a time, with
their columns paired up, and a sum over members takes the members two at a time.
"""

import numpy as np

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import prefetch, splat, total
from gramvec.kernels.loops import short_range
from gramvec.kernels.quads import QUAD, Quad, add_to_each, gather_quad, load_quad, repeat_pairs, sums_of
from gramvec.kernels.strips import (
    STRIP,
    Shorts,
    Strip,
    load_strip,
    narrow,
    pair_sums,
    pair_up,
    scaled_to_nearest,
    shorts_of,
    store_strip,
)
from gramvec.training.word2vec.batches import GROUPS, MEMBERS, SKIPGRAM
from gramvec.training.word2vec.group_rows import QUADS, Group, list_rows, noise_rows
from gramvec.training.word2vec.score_kernel import score, take_own_slopes, take_slopes
from gramvec.training.word2vec.slots import (
    Batch,
    Destination,
    add_step,
    destination_of,
    factor_of,
    fetch_ahead,
    turn_at,
)


@inline
def _store_paired(array: Shorts, index: int, one: Strip, other: Strip) -> None:
    first, second = pair_up(one, other)
    store_strip(array, index * STRIP, first)
    store_strip(array, (index + 1) * STRIP, second)


@inline
def _new_steps(batch: Batch) -> tuple[Quad, Quad]:
    half = 1 << batch.scales.shift - 1  # so that shifting rounds to the nearest
    return sums_of(half), sums_of(half)


@inline
def _add_paired(sums: tuple[Quad, Quad], slopes: Quad, paired: Shorts, index: int) -> tuple[Quad, Quad]:
    first, second = load_strip(paired, index * STRIP), load_strip(paired, (index + 1) * STRIP)
    return add_to_each(sums[0], slopes, first), add_to_each(sums[1], slopes, second)


@inline
def _step_of(batch: Batch, sums: tuple[Quad, Quad], index: int) -> Strip:
    return narrow(pair_sums(sums[0][index]), pair_sums(sums[1][index]), batch.scales.shift)


@inline
def _make_errors(batch: Batch, group: Group, hidden: int, quad: int, column: int) -> None:
    """One strip of a quad's errors. Its hidden vectors are paired up before they go."""
    noise, first, slopes = noise_rows(batch), quad * QUAD, group.slopes_by_pair
    vectors = load_quad(batch.hidden, hidden)
    _store_paired(group.paired_members, first, vectors[0], vectors[1])
    _store_paired(group.paired_members, first + 2, vectors[2], vectors[3])
    sums = _new_steps(batch)
    for row in short_range(noise, 2):
        sums = _add_paired(sums, repeat_pairs(slopes, row * MEMBERS + 2 * first, 2), group.paired_rows, row)
    if batch.objective == SKIPGRAM:
        for row in range(group.reaches[quad, 0], group.reaches[quad, 1], 2):
            sums = _add_paired(sums, repeat_pairs(slopes, row * MEMBERS + 2 * first, 2), group.paired_rows, row)
        for index in range(QUAD):
            store_strip(batch.hidden, hidden + index * STRIP, _step_of(batch, sums, index))
    else:
        targets = gather_quad(batch.weights, group.offsets, noise + first, column)
        factors = repeat_pairs(group.own_factors, 2 * first, 2)
        for index in range(QUAD):
            error = _step_of(batch, sums, index) + scaled_to_nearest(targets[index], factors[index])
            store_strip(batch.hidden, hidden + index * STRIP, error)


@inline
def _step_own_targets(batch: Batch, group: Group, number: int) -> None:
    for member in range(MEMBERS):
        slot = group.slots[np.uint64(noise_rows(batch) + member)]
        rate = batch.rates[np.uint64(slot)] * group.own_slopes[member]
        at, _, dither = destination_of(batch, slot)
        to = Destination(at, shorts_of(factor_of(batch, rate)), dither)
        hidden = turn_at(batch, number * MEMBERS + member)
        ahead = batch.destinations[np.uint64(group.slots[np.uint64(noise_rows(batch) + (member + 2) % MEMBERS)])]
        for k in short_range(batch.columns, STRIP):
            prefetch(batch.weights, ahead + k)
            add_step(batch, to, k, load_strip(batch.hidden, hidden + k * QUAD))


@inline
def _step_rows(batch: Batch, group: Group, first: int, common: int, column: int) -> None:
    """One strip of the steps on four common rows."""
    least, most = 0, MEMBERS
    if first >= noise_rows(batch):  # targets, which only the members near them reach
        nearest = first - noise_rows(batch)
        least, most = max(0, nearest - 2 * batch.reach), min(MEMBERS, nearest + QUAD)
    sums = _new_steps(batch)
    for member in range(least, most, 2):
        slopes = repeat_pairs(group.slopes_by_row, first * MEMBERS + member, MEMBERS)
        sums = _add_paired(sums, slopes, group.paired_members, member)
    for index in range(QUAD):
        if first + index < common:
            to = destination_of(batch, group.slots[np.uint64(first + index)])
            add_step(batch, to, column, _step_of(batch, sums, index))


@inline
def _pass_back(batch: Batch, group: Group, number: int, common: int, fetched: int) -> int:
    for k in short_range(batch.columns, STRIP):
        for row in range(0, common, 2):
            one = load_strip(batch.weights, group.offsets[np.uint64(row)] + k)
            other = load_strip(batch.weights, group.offsets[np.uint64(row + 1)] + k)
            _store_paired(group.paired_rows, row, one, other)
        for quad in range(QUADS):
            _make_errors(batch, group, (number * MEMBERS + quad * QUAD) * batch.width + k * QUAD, quad, k)
            fetched = fetch_ahead(batch, fetched) if quad % 2 else fetched
        for first in range(0, common, QUAD):
            fetched = fetch_ahead(batch, fetched)
            _step_rows(batch, group, first, common, k)
    return fetched


@inline
def train_outputs(batch: Batch, group: Group) -> tuple[np.float32, int]:
    """Gives the sum of the batch's losses, and the number of its targets."""
    losses, all_targets, fetched = splat(0), 0, 0  # `fetched` counts the next batch's slots that were asked for
    for number in range(GROUPS):
        common, targets = list_rows(batch, group, number)
        all_targets += targets
        fetched = score(batch, group, number, fetched)
        losses += take_slopes(batch, group, common)
        if batch.objective != SKIPGRAM:
            losses += take_own_slopes(batch, group)
            _step_own_targets(batch, group, number)
        fetched = _pass_back(batch, group, number, common, fetched)
    return total(losses), all_targets
