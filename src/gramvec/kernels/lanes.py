# mypy: allow-untyped-defs
"""Sixteen float32 lanes as a numba value. LLVM lowers them to AVX-512, AVX2 or NEON, with equal results.

Arrays are flat and offsets count numbers. Arithmetic takes any mix of lanes and scalars.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

LANES = 16
FIRST_LEVEL, SECOND_LEVEL = 3, 2  # the caches, as LLVM's prefetch numbers them
Floats = NDArray[np.float32]
Lanes = Any

_F32, _I32 = ir.FloatType(), ir.IntType(32)
_VECTOR, _INTEGERS = ir.VectorType(_F32, LANES), ir.VectorType(_I32, LANES)


class LanesType(types.Type):
    def __init__(self, item: Any, count: int) -> None:
        self.vector = ir.VectorType(item, count)
        super().__init__(f"{item}x{count}")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


_lanes = LanesType(_F32, LANES)


def padded(dim: int) -> int:
    """The width of a row that holds `dim` numbers in whole lanes."""
    return -(-dim // LANES) * LANES


def aligned_zeros(size: int) -> Floats:
    """Zeros that start on a cache line."""
    raw = np.zeros(size + LANES, np.float32)
    skip = -raw.ctypes.data % 64 // 4
    return raw[skip : skip + size]


def address(context, builder, kind, array, offset):
    return builder.gep(context.make_array(kind)(context, builder, array).data, [offset])


def vector_at(builder, pointer, offset=0, vector=_VECTOR):
    step = offset if isinstance(offset, ir.Value) else _I32(offset)
    return builder.bitcast(builder.gep(pointer, [step]), vector.as_pointer())


def shuffle(builder, a, b, order):
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_I32, len(order)), list(order)))


def spread(builder, scalar, vector=_VECTOR):
    one = builder.insert_element(ir.Constant(vector, ir.Undefined), scalar, _I32(0))
    return shuffle(builder, one, one, [0] * vector.count)


def call_llvm(builder, name, *args):
    vector = args[0].type
    kind = ir.FunctionType(vector, [vector] * len(args))
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{vector.count}f32"), args)


def _broadcast(emit: Callable[..., Any], *kinds: Any) -> tuple[Any, Callable[..., Any]]:
    """The signature and code of an operation on lanes, applied to any mix of operands."""

    def generate(context, builder, signature, args):
        def operand(kind, value):
            return value if kind == _lanes else spread(builder, context.cast(builder, value, kind, types.float32))

        return emit(builder, *map(operand, kinds, args, strict=True))

    return _lanes(*kinds), generate


def _binary(emit: Callable[..., Any], *operators: Any) -> Any:
    @intrinsic
    def apply(_, a, b):
        return _broadcast(emit, a, b)

    for name in operators:
        overload(name, jit_options={"forceinline": True})(
            lambda a, b: (lambda a, b: apply(a, b)) if _lanes in (a, b) else None
        )
    return apply


_binary(ir.IRBuilder.fadd, operator.add, operator.iadd)
_binary(ir.IRBuilder.fsub, operator.sub)
_binary(ir.IRBuilder.fmul, operator.mul)
_binary(ir.IRBuilder.fdiv, operator.truediv)
minimum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
maximum = _binary(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@intrinsic
def splat(_, scalar):
    return _broadcast(lambda builder, value: value, scalar)


@intrinsic
def sqrt(_, a):
    return _broadcast(lambda builder, value: call_llvm(builder, "sqrt", value), a)


@intrinsic
def fma(_, a, b, c):
    """a * b + c, rounded once."""
    return _broadcast(lambda builder, *values: call_llvm(builder, "fma", *values), a, b, c)


@intrinsic
def where_positive(_, test, a, b):
    def emit(builder, test, a, b):
        return builder.select(builder.fcmp_ordered(">", test, ir.Constant(_VECTOR, None)), a, b)

    return _broadcast(emit, test, a, b)


@intrinsic
def frexp(_, a):
    """The mantissas in [1, 2) and the exponents of positive numbers."""

    def generate(context, builder, signature, args):
        def each(value):
            return ir.Constant(_INTEGERS, [value] * LANES)

        bits = builder.bitcast(args[0], _INTEGERS)
        mantissa = builder.bitcast(builder.or_(builder.and_(bits, each(0x7FFFFF)), each(127 << 23)), _VECTOR)
        exponent = builder.sitofp(builder.sub(builder.lshr(bits, each(23)), each(127)), _VECTOR)
        return context.make_tuple(builder, signature.return_type, [mantissa, exponent])

    return types.UniTuple(_lanes, 2)(_lanes), generate


@intrinsic
def load(_, array, offset):
    def generate(context, builder, signature, args):
        return builder.load(vector_at(builder, address(context, builder, array, *args)), align=4)

    return _lanes(array, types.int64), generate


@intrinsic
def store(_, array, offset, value):
    def generate(context, builder, signature, args):
        builder.store(args[2], vector_at(builder, address(context, builder, array, *args[:2])), align=4)

    return types.void(array, types.int64, _lanes), generate


def evens_and_odds(builder, a, b):
    """The even lanes of a and then b, and their odd lanes."""
    return [shuffle(builder, a, b, range(first, 2 * LANES, 2)) for first in (0, 1)]


@intrinsic
def total(_, a):
    """The sum of the lanes, in one fixed order: neighbours first, then neighbouring sums, and so on."""

    def generate(context, builder, signature, args):
        value = args[0]
        for _ in range(LANES.bit_length() - 1):
            value = builder.fadd(*evens_and_odds(builder, value, value))
        return builder.extract_element(value, _I32(0))

    return types.float32(_lanes), generate


# A quad is four neighbouring lanes. Moves within a quad, and of whole quads, are the ones that cost little everywhere.
def _fold_within_quads(builder, a, b):
    """Each quad gets the sums of neighbouring lanes in that quad of a, and then of b."""
    evens = [quad + lane for quad in range(0, LANES, 4) for lane in (0, 2, LANES, LANES + 2)]
    return builder.fadd(shuffle(builder, a, b, evens), shuffle(builder, a, b, [lane + 1 for lane in evens]))


def _fold_quads(builder, a, b):
    """The sums of neighbouring quads: a's, then b's."""
    evens = [quad + lane for quad in range(0, 2 * LANES, 8) for lane in range(4)]
    return builder.fadd(shuffle(builder, a, b, evens), shuffle(builder, a, b, [lane + 4 for lane in evens]))


def _fold_stored(builder, first, folds):
    """Load LANES lanes, and halve their number with each fold."""
    values = [builder.load(vector_at(builder, first, i * LANES), align=4) for i in range(LANES)]
    for fold in folds:
        values = [fold(builder, a, b) for a, b in zip(values[::2], values[1::2], strict=True)]
    return values


_FOLDS = _fold_within_quads, _fold_within_quads, _fold_quads, _fold_quads


@intrinsic
def totals(_, array, offset):
    """`total` of each of LANES stored lanes, at a quarter of the cost."""

    def generate(context, builder, signature, args):
        return _fold_stored(builder, address(context, builder, array, *args), _FOLDS)[0]

    return _lanes(array, types.int64), generate


@intrinsic
def pack(_, a, b):
    """Both in the room of one, with the first additions of their totals done."""
    return _broadcast(_fold_within_quads, a, b)


@intrinsic
def packed_totals(_, array, offset):
    """Of LANES stored results of `pack`, the `total` of each a, and that of each b."""

    def generate(context, builder, signature, args):
        in_turn = _fold_stored(builder, address(context, builder, array, *args), _FOLDS[1:])
        return context.make_tuple(builder, signature.return_type, evens_and_odds(builder, *in_turn))

    return types.UniTuple(_lanes, 2)(array, types.int64), generate


def emit_prefetch(builder, pointer, nearness):
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [builder.bitcast(pointer, cgutils.voidptr_t), _I32(0), _I32(nearness), _I32(1)])


def _prefetcher(nearness: int) -> Any:
    @intrinsic
    def fetch(_, array, offset):
        def generate(context, builder, signature, args):
            emit_prefetch(builder, address(context, builder, array, *args), nearness)

        return types.void(array, types.int64), generate

    return fetch


# Each takes (array, offset), and starts to fetch that item's cache line. The offset may be out of range.
prefetch = _prefetcher(FIRST_LEVEL)
prefetch_for_later = _prefetcher(SECOND_LEVEL)  # where it crowds out nothing that is in use
