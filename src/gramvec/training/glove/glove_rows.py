# mypy: allow-untyped-defs
"""The row that GloVe keeps for a word or a context, and what its kernel does with whole rows.

A row has a vector and then its extras: the bias, AdaGrad's sum for the vector as a whole, and its sum for the bias.
So the extras arrive with the vector's last cache line, and move as one quad of four numbers. The vector's length is
part of the row's type, which lets the code here be written out for it, with no loop and no work on padding.
"""

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import (
    LANES,
    SECOND_LEVEL,
    LanesType,
    address,
    call_llvm,
    emit_prefetch,
    evens_and_odds,
    padded,
    shuffle,
    spread,
    vector_at,
)

EXTRAS = 4  # the last is not used
Rows = NDArray[np.void]

_F32 = ir.FloatType()
_QUAD = ir.VectorType(_F32, EXTRAS)
_lanes = LanesType(ir.FloatType(), LANES)
_three = types.UniTuple(_lanes, 3)


def row_type(dim: int) -> np.dtype:
    """The vector is filled up with zeros to whole quads, and the row to whole cache lines."""
    length = -(-dim // EXTRAS) * EXTRAS
    formats = [(np.float32, length), (np.float32, EXTRAS)]
    return np.dtype({"names": ["vector", "extras"], "formats": formats, "itemsize": 4 * padded(length + EXTRAS)})


def _length(kind):
    return kind.dtype.offset("extras") // 4


def _first_number(context, builder, kind, array, index):
    return builder.bitcast(address(context, builder, kind, array, index), _F32.as_pointer())


def _pieces(context, builder, kind, rows, index):
    """Pointers to a row's vector, LANES numbers at a time. The last piece may be shorter."""
    first, length = _first_number(context, builder, kind, rows, index), _length(kind)
    return [vector_at(builder, first, k, ir.VectorType(_F32, min(LANES, length - k))) for k in range(0, length, LANES)]


def _extras(context, builder, kind, rows, index):
    return vector_at(builder, _first_number(context, builder, kind, rows, index), _length(kind), _QUAD)


def _load_as_lanes(builder, pointer):
    """Lanes past the end of a short piece are zero."""
    piece = builder.load(pointer, align=4)
    return shuffle(builder, piece, piece.type(None), [min(lane, piece.type.count) for lane in range(LANES)])


def _joined(builder, quads):
    """Four quads as lanes."""
    halves = [shuffle(builder, a, b, range(LANES // 2)) for a, b in (quads[:2], quads[2:])]
    return shuffle(builder, *halves, range(LANES))


def _transposed(builder, four):
    """Within each quad, lane j of value i becomes lane i of value j."""

    def mixed(a, b, order):
        return shuffle(builder, a, b, [quad + lane for quad in range(0, LANES, 4) for lane in order])

    result = []
    for low in (0, 2):
        pairs = [mixed(a, b, (low, LANES + low, low + 1, LANES + low + 1)) for a, b in (four[:2], four[2:])]
        result += [mixed(*pairs, (half, half + 1, LANES + half, LANES + half + 1)) for half in (0, 2)]
    return result


@intrinsic
def prefetch_row(_, rows, index):
    def generate(context, builder, signature, args):
        first = _first_number(context, builder, rows, *args)
        for k in range(0, rows.dtype.size // 4, LANES):
            emit_prefetch(builder, vector_at(builder, first, k), SECOND_LEVEL)

    return types.void(rows, types.int64), generate


@intrinsic
def products(_, words, word, contexts, column):
    """Of a word's vector w and a context's vector c, LANES partial sums each of w·c, w·w and c·c."""

    def generate(context, builder, signature, args):
        sums = [_lanes.vector(None)] * 3
        both = _pieces(context, builder, words, *args[:2]), _pieces(context, builder, contexts, *args[2:])
        for pointers in zip(*both, strict=True):
            w, c = (_load_as_lanes(builder, pointer) for pointer in pointers)
            sums = [call_llvm(builder, "fma", *three) for three in zip((w, w, c), (c, w, c), sums, strict=True)]
        return context.make_tuple(builder, _three, sums)

    return _three(words, types.int64, contexts, types.int64), generate


@intrinsic
def step_both(_, words, word, word_step, contexts, column, context_step):
    """For a word's vector w and a context's c, both at once: w += word_step * c, and c += context_step * w."""

    def generate(context, builder, signature, args):
        both = _pieces(context, builder, words, *args[:2]), _pieces(context, builder, contexts, *args[3:5])
        for at_w, at_c in zip(*both, strict=True):
            w, c = builder.load(at_w, align=4), builder.load(at_c, align=4)
            builder.store(call_llvm(builder, "fma", spread(builder, args[2], w.type), c, w), at_w, align=4)
            builder.store(call_llvm(builder, "fma", spread(builder, args[5], c.type), w, c), at_c, align=4)

    return types.void(words, types.int64, types.float32, contexts, types.int64, types.float32), generate


@intrinsic
def load_counts(_, batch):
    """The counts of LANES records. A record is as long as two numbers, and its count is the second."""

    def generate(context, builder, signature, args):
        first = _first_number(context, builder, batch, args[0], context.get_constant(types.intp, 0))
        return evens_and_odds(builder, *(builder.load(vector_at(builder, first, k), align=4) for k in (0, LANES)))[1]

    return _lanes(batch), generate


@intrinsic
def gather_extras(_, rows, indices):
    """The three extras of the rows at LANES indices, with a lane for each row."""

    def generate(context, builder, signature, args):
        array, quads = context.make_array(indices)(context, builder, args[1]), []
        for lane in range(LANES):
            at = cgutils.get_item_pointer(context, builder, indices, array, [context.get_constant(types.intp, lane)])
            index = context.cast(builder, builder.load(at), indices.dtype, types.intp)
            quads.append(builder.load(_extras(context, builder, rows, args[0], index), align=4))
        extras = _transposed(builder, [_joined(builder, quads[first::4]) for first in range(4)])
        return context.make_tuple(builder, _three, extras[:3])

    return _three(rows, indices), generate


@intrinsic
def store_extras(_, array, offset, three):
    """Store three lanes as LANES quads, each laid out as a row's extras. `quad_of` finds them."""

    def generate(context, builder, signature, args):
        values = _transposed(builder, [*cgutils.unpack_tuple(builder, args[2]), _lanes.vector(None)])
        start = address(context, builder, array, *args[:2])
        for i, value in enumerate(values):
            builder.store(value, vector_at(builder, start, i * LANES), align=4)

    return types.void(array, types.int64, _three), generate


@inline
def quad_of(lane: int) -> int:
    """Where `store_extras` puts a lane's quad, from the offset that it was given."""
    return lane % 4 * LANES + lane // 4 * EXTRAS


@intrinsic
def add_to_extras(_, rows, index, array, offset):
    """Add a stored quad to a row's extras."""

    def generate(context, builder, signature, args):
        extras = _extras(context, builder, rows, *args[:2])
        change = builder.load(vector_at(builder, address(context, builder, array, *args[2:]), 0, _QUAD), align=4)
        builder.store(builder.fadd(builder.load(extras, align=4), change), extras, align=4)

    return types.void(rows, types.int64, array, types.int64), generate
