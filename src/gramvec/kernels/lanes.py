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
Floats = NDArray[np.float32]
Lanes = Any

_F32, _I32 = ir.FloatType(), ir.IntType(32)
_VECTOR, _INTEGERS = ir.VectorType(_F32, LANES), ir.VectorType(_I32, LANES)


class LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.vector = ir.VectorType(_F32, count)
        super().__init__(f"float32x{count}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


_lanes = LanesType(LANES)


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


def _shuffle(builder, a, b, order):
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_I32, len(order)), list(order)))


def spread(builder, scalar, vector=_VECTOR):
    one = builder.insert_element(ir.Constant(vector, ir.Undefined), scalar, _I32(0))
    return _shuffle(builder, one, one, [0] * vector.count)


def call_llvm(builder, name, *args):
    vector = args[0].type
    kind = ir.FunctionType(vector, [vector] * len(args))
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{vector.count}f32"), args)


def _broadcast(emit: Callable[..., Any], *kinds: Any) -> tuple[Any, Callable[..., Any]]:
    """The signature and code of an operation on lanes, applied to any mix of operands."""

    def generate(context, builder, signature, args):
        def operand(kind, value):
            return value if kind == _lanes else spread(builder, context.cast(builder, value, kind, types.float32))

        return emit(builder, *map(operand, kinds, args))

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
def to_integers(_, a):
    """Whole numbers, cut toward zero, as lanes to store in an int32 array."""
    return _broadcast(lambda builder, value: builder.bitcast(builder.fptosi(value, _INTEGERS), _VECTOR), a)


@intrinsic
def from_integers(_, a):
    return _broadcast(lambda builder, value: builder.sitofp(builder.bitcast(value, _INTEGERS), _VECTOR), a)


@intrinsic
def add_integers(_, a, b):
    def emit(builder, a, b):
        return builder.bitcast(builder.add(builder.bitcast(a, _INTEGERS), builder.bitcast(b, _INTEGERS)), _VECTOR)

    return _broadcast(emit, a, b)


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


def _fold(builder, a, b):
    """The sums of neighbouring lanes: a's, then b's."""
    return builder.fadd(*(_shuffle(builder, a, b, range(first, 2 * LANES, 2)) for first in (0, 1)))


@intrinsic
def total(_, a):
    """The sum of the lanes, in one fixed order."""

    def generate(context, builder, signature, args):
        value = args[0]
        for _ in range(LANES.bit_length() - 1):
            value = _fold(builder, value, value)
        return builder.extract_element(value, _I32(0))

    return types.float32(_lanes), generate


@intrinsic
def totals(_, array, offset):
    """`total` of each of LANES stored lanes, at a quarter of the cost."""

    def generate(context, builder, signature, args):
        first = address(context, builder, array, *args)
        values = [builder.load(vector_at(builder, first, i * LANES), align=4) for i in range(LANES)]
        while len(values) > 1:
            values = [_fold(builder, a, b) for a, b in zip(values[::2], values[1::2], strict=True)]
        return values[0]

    return _lanes(array, types.int64), generate


def _prefetcher(nearness: int) -> Any:
    @intrinsic
    def fetch(_, array, offset):
        def generate(context, builder, signature, args):
            pointer = builder.bitcast(address(context, builder, array, *args), cgutils.voidptr_t)
            kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
            function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            builder.call(function, [pointer, _I32(0), _I32(nearness), _I32(1)])

        return types.void(array, types.int64), generate

    return fetch


# Each takes (array, offset), and starts to fetch that item's cache line. The offset may be out of range.
prefetch = _prefetcher(3)
prefetch_for_later = _prefetcher(2)  # into the second-level cache, where it crowds out nothing that is in use
