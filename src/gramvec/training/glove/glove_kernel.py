"""One pass of GloVe's AdaGrad over tiles, in batches of LANES records.

`rows` has a row for each word, and after those one for each context. Both halves are ordered by stripe (see `tiles`),
so a tile touches two runs of rows, which its records index.

A batch is gathered into the thread's scratch, one lane for each record, so that its logarithms and roots take one
instruction each. Then the steps are read back from the scratch, record by record.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import (
    LANES,
    Floats,
    fma,
    load,
    maximum,
    minimum,
    pack,
    packed_totals,
    prefetch,
    sqrt,
    store,
    total,
    totals,
)
from gramvec.kernels.maths import log
from gramvec.kernels.tickets import APART, advance, claim, idle, read
from gramvec.training.glove.glove_rows import (
    EXTRAS,
    Rows,
    add_to_extras,
    gather_extras,
    load_counts,
    prefetch_row,
    products,
    quad_of,
    step_both,
    store_extras,
)
from gramvec.training.glove.tiles import RECORD, Records

# Offsets in a thread's scratch. For each record, LANES partial sums of its dot product, and of its two squared norms:
_DOTS, _NORMS = 0, LANES * LANES
# for each record, what the extras of its two rows gain:
_WORD_CHANGES, _CONTEXT_CHANGES = ((2 * LANES + side * EXTRAS) * LANES for side in range(2))
# and for each record, one number.
_WEIGHTS, _TARGETS, _BIASES, _WORD_ROOTS, _CONTEXT_ROOTS, _WORD_BIAS_SUMS, _CONTEXT_BIAS_SUMS = (
    _CONTEXT_CHANGES + (EXTRAS + part) * LANES for part in range(7)
)
_WORD_STEPS, _CONTEXT_STEPS, SCRATCH = (_CONTEXT_BIAS_SUMS + part * LANES for part in range(1, 4))
_AHEAD = 2 * LANES  # records between asking for a row and using it: long enough for it to come from memory
_RECORDS_AHEAD = 256  # the same for the records, since the processor's own prefetching stops at each page's end
_RECORD_BYTES = RECORD.itemsize
_NEAREST_CACHE = 32 << 10


class Glove(NamedTuple):
    rows: Rows
    dim: int
    rate: np.float32
    x_max: np.float32
    shift: np.float32  # the target is log(X + shift)


@intrinsic
def _records_at(_: Any, address: Any, count: Any) -> Any:
    """Records of a tile as an array. Tiles lie in several memory maps, which no one argument could hold."""
    kind = types.Array(numba.from_dtype(RECORD), 1, "C")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        size = context.get_constant(types.intp, RECORD.itemsize)
        data = builder.inttoptr(args[0], array.data.type)
        context.populate_array(array, data=data, shape=[args[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(types.int64, types.int64), generate


@inline
def _prepare(model: Glove, batch: Records, words: Rows, contexts: Rows, scratch: Floats) -> None:
    """All that needs no vector. It comes first, so that its roots and divisions overlap with the products."""
    x = load_counts(batch)
    root = sqrt(minimum(x / model.x_max, 1))
    store(scratch, _WEIGHTS, root * sqrt(root))  # f(X) = (X / x_max) ** 0.75
    store(scratch, _TARGETS, log(x + model.shift))
    word_biases, word_sums, word_bias_sums = gather_extras(words, batch["row"])
    context_biases, context_sums, context_bias_sums = gather_extras(contexts, batch["column"])
    store(scratch, _BIASES, word_biases + context_biases)
    store(scratch, _WORD_ROOTS, sqrt(word_sums))
    store(scratch, _CONTEXT_ROOTS, sqrt(context_sums))
    store(scratch, _WORD_BIAS_SUMS, word_bias_sums)
    store(scratch, _CONTEXT_BIAS_SUMS, context_bias_sums)


@inline
def _multiply(batch: Records, ahead: Records, words: Rows, contexts: Rows, scratch: Floats) -> None:
    # If a batch's rows overflow the nearest cache, start with those that `_step` used last, and end with its first.
    backward = 2 * LANES * 4 * len(words[0]["vector"]) > _NEAREST_CACHE
    for turn in range(LANES):
        slot = LANES - 1 - turn if backward else turn
        prefetch_row(words, ahead[slot]["row"])
        dot, word_norm, context_norm = products(words, batch[slot]["row"], contexts, batch[slot]["column"])
        store(scratch, _DOTS + slot * LANES, dot)
        store(scratch, _NORMS + slot * LANES, pack(word_norm, context_norm))


@inline
def _work_out_steps(model: Glove, scratch: Floats) -> float:
    """Gives the batch's loss."""
    weight = load(scratch, _WEIGHTS)
    error = totals(scratch, _DOTS) + load(scratch, _BIASES) - load(scratch, _TARGETS)
    slope = weight * error
    word_norms, context_norms = packed_totals(scratch, _NORMS)

    step = slope * (0 - model.rate)
    # Neither step may take away more than twice the error: past that, it would leave a larger one, and explode.
    overshoot = weight * (model.rate / 2)
    store(scratch, _WORD_STEPS, step / maximum(load(scratch, _WORD_ROOTS), overshoot * context_norms))
    store(scratch, _CONTEXT_STEPS, step / maximum(load(scratch, _CONTEXT_ROOTS), overshoot * word_norms))

    square = slope * slope
    mean_square = square * (model.rate * model.rate / model.dim)
    word_bias_steps = (0 - slope) / sqrt(fma(slope, slope, load(scratch, _WORD_BIAS_SUMS)))
    context_bias_steps = (0 - slope) / sqrt(fma(slope, slope, load(scratch, _CONTEXT_BIAS_SUMS)))
    store_extras(scratch, _WORD_CHANGES, (word_bias_steps, mean_square * context_norms, square))
    store_extras(scratch, _CONTEXT_CHANGES, (context_bias_steps, mean_square * word_norms, square))
    return total(slope * error) / 2


@inline
def _step(batch: Records, ahead: Records, words: Rows, contexts: Rows, scratch: Floats) -> None:
    for slot in range(LANES):
        prefetch_row(contexts, ahead[slot]["column"])  # the words were asked for earlier, to spread the requests
        word, context = batch[slot]["row"], batch[slot]["column"]
        step_both(words, word, scratch[_WORD_STEPS + slot], contexts, context, scratch[_CONTEXT_STEPS + slot])
        add_to_extras(words, word, scratch, _WORD_CHANGES + quad_of(slot))
        add_to_extras(contexts, context, scratch, _CONTEXT_CHANGES + quad_of(slot))


@inline
def _filled_up(batch: Records, spare: Records) -> Records:
    """A tile's last few records as a whole batch. A record with a count of 0 has no weight, and changes nothing."""
    for slot in range(LANES):
        spare[slot] = batch[min(slot, len(batch) - 1)]
        if slot >= len(batch):
            spare[slot]["count"] = 0
    return spare


@inline
def _train_tile(
    model: Glove, tile: int, count: int, words: Rows, contexts: Rows, scratch: Floats, spare: Records
) -> float:
    """Gives the loss of the `count` records at the address `tile`."""
    loss = 0.0
    for first in range(0, count, LANES):
        batch = _records_at(tile + first * _RECORD_BYTES, min(LANES, count - first))
        if len(batch) < LANES:
            batch = _filled_up(batch, spare)
        later = first + _AHEAD
        ahead = _records_at(tile + later * _RECORD_BYTES, LANES) if later + LANES <= count else batch
        prefetch(batch, _RECORDS_AHEAD)
        prefetch(batch, _RECORDS_AHEAD + LANES // 2)  # a batch is two cache lines
        _prepare(model, batch, words, contexts, scratch)
        _multiply(batch, ahead, words, contexts, scratch)
        loss += _work_out_steps(model, scratch)
        _step(batch, ahead, words, contexts, scratch)
    return loss


@kernel
def train_diagonals(
    model: Glove,
    addresses: Offsets,
    counts: Offsets,
    diagonals: Offsets,
    counters: Offsets,
    scratch: Floats,
    spare: Records,
    losses: NDArray[np.float64],
) -> None:
    """Many threads call this at once. A tile starts as soon as both its stripes are through the diagonal before.

    `counters` has the finished tiles of each stripe of words, then of each stripe of contexts, then the next ticket.
    """
    stripes = len(counts)
    stripe_rows = len(model.rows) // (2 * stripes)
    spins = 0
    while True:
        ticket = read(counters, 2 * stripes * APART)
        if ticket >= len(diagonals) * stripes:
            return
        turn, across = divmod(ticket, stripes)
        down = (across + diagonals[turn]) % stripes
        ready = min(read(counters, across * APART), read(counters, (stripes + down) * APART)) >= turn
        if not (ready and claim(counters, 2 * stripes * APART, ticket)):
            spins = idle(spins)
            continue
        words, contexts = model.rows[across * stripe_rows :], model.rows[(stripes + down) * stripe_rows :]
        losses[ticket] = _train_tile(
            model, addresses[across, down], counts[across, down], words, contexts, scratch, spare
        )
        spins = 0
        advance(counters, across * APART)
        advance(counters, (stripes + down) * APART)
