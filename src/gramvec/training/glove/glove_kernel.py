"""One pass of GloVe's AdaGrad over tiles, LANES records at a time.

Memory layout. `weights` has a row of `width` numbers for each word, and after those one for each context. Both halves
are ordered by stripe (see `tiles`), so a tile touches two runs of `stripe_rows` rows, which its records index.
`extras` has EXTRAS numbers for each of those rows.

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
    prefetch,
    splat,
    sqrt,
    store,
    total,
    totals,
)
from gramvec.kernels.maths import log
from gramvec.kernels.tickets import APART, advance, claim, idle, read
from gramvec.training.glove.tiles import RECORD, Records

# Beside each row: its bias, and AdaGrad's sums for the vector as a whole and for the bias.
BIAS, VECTOR_SUM, BIAS_SUM, EXTRAS = 0, 1, 2, 4
# Offsets in a thread's scratch. For each record, LANES partial sums of three products:
_DOTS, _WORD_NORMS, _CONTEXT_NORMS = (part * LANES * LANES for part in range(3))
# for each record, one number that is gathered:
_COUNTS, _BIASES, _WORD_SUMS, _CONTEXT_SUMS, _WORD_BIAS_SUMS, _CONTEXT_BIAS_SUMS = (
    (3 * LANES + part) * LANES for part in range(6)
)
# and one that is worked out: the steps, what AdaGrad's sums gain, and the loss.
_WORD_STEPS, _CONTEXT_STEPS, _WORD_BIAS_STEPS, _CONTEXT_BIAS_STEPS = (
    (3 * LANES + part) * LANES for part in range(6, 10)
)
_WORD_GAINS, _CONTEXT_GAINS, _BIAS_GAINS, _LOSSES = ((3 * LANES + part) * LANES for part in range(10, 14))
SCRATCH = _LOSSES + LANES


class Glove(NamedTuple):
    weights: Floats
    extras: Floats
    dim: int
    width: int
    stripe_rows: int
    rate: np.float32
    x_max: np.float32
    shift: np.float32  # the target is log(X + shift)


@intrinsic
def _records_at(_: Any, address: Any, count: Any) -> Any:
    """A tile as an array. Tiles lie in several memory maps, which no one argument could hold."""
    kind = types.Array(numba.from_dtype(RECORD), 1, "C")

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        size = context.get_constant(types.intp, RECORD.itemsize)
        data = builder.inttoptr(args[0], array.data.type)
        context.populate_array(array, data=data, shape=[args[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(types.int64, types.int64), generate


@inline
def _gather(model: Glove, records: Records, first: int, count: int, words: int, contexts: int, scratch: Floats) -> None:
    weights, extras, width = model.weights, model.extras, model.width
    store(scratch, _COUNTS, splat(1e-30))  # a spare lane's logarithm must be finite
    for slot in range(count):
        record = records[np.uint64(first + slot)]
        ahead = records[np.uint64(min(first + slot + LANES, len(records) - 1))]
        word, context = words + record["row"], contexts + record["column"]
        dot = word_norm = context_norm = splat(0)
        for k in range(0, width, LANES):
            prefetch(weights, (words + ahead["row"]) * width + k)
            prefetch(weights, (contexts + ahead["column"]) * width + k)
            w, c = load(weights, word * width + k), load(weights, context * width + k)
            dot = fma(w, c, dot)
            word_norm, context_norm = fma(w, w, word_norm), fma(c, c, context_norm)
        store(scratch, _DOTS + slot * LANES, dot)
        store(scratch, _WORD_NORMS + slot * LANES, word_norm)
        store(scratch, _CONTEXT_NORMS + slot * LANES, context_norm)
        i, j = np.uint64(word), np.uint64(context)
        scratch[_COUNTS + slot] = record["count"]
        scratch[_BIASES + slot] = extras[i, BIAS] + extras[j, BIAS]
        scratch[_WORD_SUMS + slot], scratch[_CONTEXT_SUMS + slot] = extras[i, VECTOR_SUM], extras[j, VECTOR_SUM]
        scratch[_WORD_BIAS_SUMS + slot], scratch[_CONTEXT_BIAS_SUMS + slot] = extras[i, BIAS_SUM], extras[j, BIAS_SUM]


@inline
def _work_out_steps(model: Glove, scratch: Floats) -> None:
    x = load(scratch, _COUNTS)
    root = sqrt(minimum(x / model.x_max, 1))
    error = totals(scratch, _DOTS) + load(scratch, _BIASES) - log(x + model.shift)
    weight = root * sqrt(root)  # f(X) = (X / x_max) ** 0.75
    slope = weight * error
    store(scratch, _LOSSES, slope * error)

    word_norms, context_norms = totals(scratch, _WORD_NORMS), totals(scratch, _CONTEXT_NORMS)
    mean_square = slope * slope * (model.rate * model.rate / model.dim)
    store(scratch, _WORD_GAINS, mean_square * context_norms)
    store(scratch, _CONTEXT_GAINS, mean_square * word_norms)
    store(scratch, _BIAS_GAINS, slope * slope)

    step = slope * (0 - model.rate)
    # Neither step may take away more than twice the error: past that, it would leave a larger one, and explode.
    overshoot = weight * (model.rate / 2)
    store(scratch, _WORD_STEPS, step / maximum(sqrt(load(scratch, _WORD_SUMS)), overshoot * context_norms))
    store(scratch, _CONTEXT_STEPS, step / maximum(sqrt(load(scratch, _CONTEXT_SUMS)), overshoot * word_norms))
    store(scratch, _WORD_BIAS_STEPS, slope / sqrt(fma(slope, slope, load(scratch, _WORD_BIAS_SUMS))))
    store(scratch, _CONTEXT_BIAS_STEPS, slope / sqrt(fma(slope, slope, load(scratch, _CONTEXT_BIAS_SUMS))))


@inline
def _step(model: Glove, records: Records, first: int, count: int, words: int, contexts: int, scratch: Floats) -> None:
    weights, extras, width = model.weights, model.extras, model.width
    for slot in range(count):
        record = records[np.uint64(first + slot)]
        word, context = words + record["row"], contexts + record["column"]
        word_step, context_step = splat(scratch[_WORD_STEPS + slot]), splat(scratch[_CONTEXT_STEPS + slot])
        for k in range(0, width, LANES):
            w, c = load(weights, word * width + k), load(weights, context * width + k)
            store(weights, word * width + k, fma(word_step, c, w))
            store(weights, context * width + k, fma(context_step, w, c))
        i, j = np.uint64(word), np.uint64(context)
        extras[i, BIAS] -= scratch[_WORD_BIAS_STEPS + slot]
        extras[j, BIAS] -= scratch[_CONTEXT_BIAS_STEPS + slot]
        extras[i, VECTOR_SUM] += scratch[_WORD_GAINS + slot]
        extras[j, VECTOR_SUM] += scratch[_CONTEXT_GAINS + slot]
        extras[i, BIAS_SUM] += scratch[_BIAS_GAINS + slot]
        extras[j, BIAS_SUM] += scratch[_BIAS_GAINS + slot]


@inline
def _train_batch(model: Glove, records: Records, first: int, words: int, contexts: int, scratch: Floats) -> float:
    """Gives the batch's loss. `words` and `contexts` are the first rows of the tile's two stripes."""
    count = min(LANES, len(records) - first)
    _gather(model, records, first, count, words, contexts, scratch)
    _work_out_steps(model, scratch)
    for spare in range(count, LANES):
        scratch[_LOSSES + spare] = 0
    _step(model, records, first, count, words, contexts, scratch)
    return total(load(scratch, _LOSSES)) / 2


@kernel
def train_diagonals(
    model: Glove,
    addresses: Offsets,
    counts: Offsets,
    diagonals: Offsets,
    counters: Offsets,
    scratch: Floats,
    losses: NDArray[np.float64],
) -> None:
    """Many threads call this at once. A tile starts as soon as both its stripes are through the diagonal before.

    `counters` has the finished tiles of each stripe of words, then of each stripe of contexts, then the next ticket.
    """
    stripes = len(counts)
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
        records = _records_at(addresses[across, down], counts[across, down])
        words, contexts = across * model.stripe_rows, (stripes + down) * model.stripe_rows
        loss = 0.0
        for first in range(0, len(records), LANES):
            loss += _train_batch(model, records, first, words, contexts, scratch)
        losses[ticket] = loss
        spins = 0
        advance(counters, across * APART)
        advance(counters, (stripes + down) * APART)
