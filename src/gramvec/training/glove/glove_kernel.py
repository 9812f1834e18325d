"""One pass of GloVe's AdaGrad over tiles, LANES records at a time."""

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
# A thread's scratch: partial sums of three products, then lanes of single numbers.
_DOTS, _WORD_NORMS, _CONTEXT_NORMS = (part * LANES * LANES for part in range(3))
_COUNTS, _BIASES, _WORD_SUMS, _CONTEXT_SUMS, _WORD_BIAS_SUMS, _CONTEXT_BIAS_SUMS, _SQUARES, SCRATCH = (
    (3 * LANES + part) * LANES for part in range(8)
)


class Glove(NamedTuple):
    """Rows are stored stripe by stripe: all words, then all contexts."""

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
        array, size = context.make_array(kind)(context, builder), context.get_constant(types.intp, RECORD.itemsize)
        data = builder.inttoptr(args[0], array.data.type)
        context.populate_array(array, data=data, shape=[args[1]], strides=[size], itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(types.int64, types.int64), generate


@inline
def _train_batch(model: Glove, records: Records, first: int, words: int, contexts: int, scratch: Floats) -> float:
    """Errors are measured for the whole batch, then the steps are taken in order."""
    weights, extras, width = model.weights, model.extras, model.width
    count = min(LANES, len(records) - first)
    store(scratch, _COUNTS, splat(1e-30))
    for slot in range(count):
        record, ahead = (
            records[np.uint64(first + slot)],
            records[np.uint64(min(first + slot + LANES, len(records) - 1))],
        )
        word, context = words + record["row"], contexts + record["column"]
        dot = word_norm = context_norm = splat(0)
        for k in range(0, width, LANES):
            prefetch(weights, (words + ahead["row"]) * width + k)
            prefetch(weights, (contexts + ahead["column"]) * width + k)
            w, c = load(weights, word * width + k), load(weights, context * width + k)
            dot, word_norm, context_norm = fma(w, c, dot), fma(w, w, word_norm), fma(c, c, context_norm)
        store(scratch, _DOTS + slot * LANES, dot)
        store(scratch, _WORD_NORMS + slot * LANES, word_norm)
        store(scratch, _CONTEXT_NORMS + slot * LANES, context_norm)
        i, j = np.uint64(word), np.uint64(context)
        scratch[_COUNTS + slot], scratch[_BIASES + slot] = record["count"], extras[i, BIAS] + extras[j, BIAS]
        scratch[_WORD_SUMS + slot], scratch[_CONTEXT_SUMS + slot] = extras[i, VECTOR_SUM], extras[j, VECTOR_SUM]
        scratch[_WORD_BIAS_SUMS + slot], scratch[_CONTEXT_BIAS_SUMS + slot] = extras[i, BIAS_SUM], extras[j, BIAS_SUM]

    x = load(scratch, _COUNTS)
    root = sqrt(minimum(x / model.x_max, 1))
    error = totals(scratch, _DOTS) + load(scratch, _BIASES) - log(x + model.shift)
    weight = root * sqrt(root)  # f(X) = (X / x_max) ** 0.75
    slope = weight * error
    store(scratch, _BIASES, slope * error)
    store(scratch, _SQUARES, slope * slope)
    word_norms, context_norms = totals(scratch, _WORD_NORMS), totals(scratch, _CONTEXT_NORMS)
    mean_square = slope * slope * (model.rate * model.rate / model.dim)
    store(scratch, _DOTS, mean_square * context_norms)
    store(scratch, _DOTS + LANES, mean_square * word_norms)
    # Neither step may take away more than twice the error: past that, it would leave a larger one, and explode.
    step, overshoot = slope * (0 - model.rate), weight * (model.rate / 2)
    store(scratch, _WORD_SUMS, step / maximum(sqrt(load(scratch, _WORD_SUMS)), overshoot * context_norms))
    store(scratch, _CONTEXT_SUMS, step / maximum(sqrt(load(scratch, _CONTEXT_SUMS)), overshoot * word_norms))
    store(scratch, _WORD_BIAS_SUMS, slope / sqrt(fma(slope, slope, load(scratch, _WORD_BIAS_SUMS))))
    store(scratch, _CONTEXT_BIAS_SUMS, slope / sqrt(fma(slope, slope, load(scratch, _CONTEXT_BIAS_SUMS))))
    for slot in range(count, LANES):
        scratch[_BIASES + slot] = 0

    for slot in range(count):
        record = records[np.uint64(first + slot)]
        word, context = words + record["row"], contexts + record["column"]
        word_step, context_step = splat(scratch[_WORD_SUMS + slot]), splat(scratch[_CONTEXT_SUMS + slot])
        for k in range(0, width, LANES):
            w, c = load(weights, word * width + k), load(weights, context * width + k)
            store(weights, word * width + k, fma(word_step, c, w))
            store(weights, context * width + k, fma(context_step, w, c))
        i, j = np.uint64(word), np.uint64(context)
        extras[i, BIAS] -= scratch[_WORD_BIAS_SUMS + slot]
        extras[j, BIAS] -= scratch[_CONTEXT_BIAS_SUMS + slot]
        extras[i, VECTOR_SUM] += scratch[_DOTS + slot]
        extras[j, VECTOR_SUM] += scratch[_DOTS + LANES + slot]
        extras[i, BIAS_SUM] += scratch[_SQUARES + slot]
        extras[j, BIAS_SUM] += scratch[_SQUARES + slot]
    return total(load(scratch, _BIASES)) / 2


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
    """Many threads call this at once. A tile starts as soon as both its stripes are through the diagonal before."""
    stripes, spins = len(counts), 0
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
        losses[ticket], spins = loss, 0
        advance(counters, across * APART)
        advance(counters, (stripes + down) * APART)
