# mypy: allow-untyped-defs
"""One register of whole numbers as a numba value: a strip of STRIP shorts (int16), or of half as many ints (int32).

Whole numbers add up exactly and in any order, so no result depends on the size of a register. Sums and products wrap
around. Arrays are flat, and offsets count their items.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, overload, register_model
from numpy.typing import NDArray

from gramvec.kernels.lanes import LANES, LanesModel, LanesType, address, aligned_zeros, shuffle, spread, vector_at

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
STRIP = 32 if "+avx512bw" in _FEATURES else 16 if "+avx2" in _FEATURES else 8
_X86 = STRIP > 8
# Those that LLVM does not reliably find by itself, for AVX2 and AVX-512. Other processors get plain arithmetic.
_INSTRUCTIONS = {
    "pairs": ("avx2.pmadd.wd", "avx512.pmaddw.d.512"),
    "high": ("avx2.pmulh.w", "avx512.pmulh.w.512"),
    "round": ("avx2.pmul.hr.sw", "avx512.pmul.hr.sw.512"),
    "mean": ("avx2.pavg.w", "avx512.pavg.w.512"),
    "pack": ("avx2.packssdw", "avx512.packssdw.512"),
}
LINE = 32  # shorts in a cache line
Shorts = NDArray[np.int16]
Strip = Any

_I16, _I32 = ir.IntType(16), ir.IntType(32)


class StripType(LanesType):
    """Lanes of whole numbers."""


register_model(StripType)(LanesModel)
_shorts, _ints, _widened = StripType(_I16, STRIP), StripType(_I32, STRIP // 2), StripType(_I32, STRIP)
# x86 adds the two products of a pair at once. Other processors are faster if those stay apart until the end.
_products = _ints if _X86 else _widened


def in_lines(dim: int) -> int:
    """The width of a row that holds `dim` shorts in whole cache lines."""
    return -(-dim // LINE) * LINE


def aligned_shorts(size: int) -> Shorts:
    return aligned_zeros(-(-size // 2)).view(np.int16)[:size]


def _each(kind, value):
    return kind.vector([value] * kind.vector.count)


def _call(builder, name, kind, *args):
    function = ir.FunctionType(kind.vector, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, function, name), args)


def _x86(builder, operation, kind, *args):
    return _call(builder, f"llvm.x86.{_INSTRUCTIONS[operation][STRIP == 32]}", kind, *args)


def _wide_product(builder, a, b):
    return builder.mul(builder.sext(a, _widened.vector), builder.sext(b, _widened.vector))


def _shifted_to_shorts(builder, wide, shift):
    return builder.trunc(builder.lshr(wide, _each(_widened, shift)), _shorts.vector)


def _overload(emit, name):
    @intrinsic
    def apply(_, a, b):
        return a(a, b), lambda context, builder, signature, args: emit(builder, *args)

    overload(name, jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, StripType) and a == b else None
    )


_overload(ir.IRBuilder.add, operator.add)
_overload(ir.IRBuilder.add, operator.iadd)
_overload(ir.IRBuilder.sub, operator.sub)
_overload(ir.IRBuilder.mul, operator.mul)


@intrinsic
def load_strip(_, array, offset):
    kind = _shorts if array.dtype == types.int16 else _ints

    def generate(context, builder, signature, args):
        return builder.load(vector_at(builder, address(context, builder, array, *args), 0, kind.vector), align=2)

    return kind(array, types.int64), generate


@intrinsic
def store_strip(_, array, offset, strip):
    def generate(context, builder, signature, args):
        builder.store(
            args[2], vector_at(builder, address(context, builder, array, *args[:2]), 0, strip.vector), align=2
        )

    return types.void(array, types.int64, strip), generate


@intrinsic
def shorts_of(_, value):
    return _shorts(types.int16), lambda context, builder, _, args: spread(builder, args[0], _shorts.vector)


@intrinsic
def ints_of(_, value):
    return _ints(types.int32), lambda context, builder, _, args: spread(builder, args[0], _ints.vector)


@intrinsic
def repeat_pair(_, array, offset):
    """A strip of shorts that repeats the two at this offset."""

    def generate(context, builder, signature, args):
        pair = builder.load(builder.bitcast(address(context, builder, array, *args), _I32.as_pointer()), align=2)
        return builder.bitcast(spread(builder, pair, _ints.vector), _shorts.vector)

    return _shorts(array, types.int64), generate


@intrinsic
def store_as_shorts(_, array, offset, rows):
    """Cut the float lanes of a tuple toward zero, and store the first lane of each, then the second, and so on."""

    def generate(context, builder, signature, args):
        whole = [builder.fptosi(row, ir.VectorType(_I32, LANES)) for row in cgutils.unpack_tuple(builder, args[2])]
        order = [row * LANES + lane for lane in range(LANES) for row in range(len(whole))]
        shorts = builder.trunc(shuffle(builder, whole[0], whole[-1], order), ir.VectorType(_I16, len(order)))
        builder.store(shorts, vector_at(builder, address(context, builder, array, *args[:2]), 0, shorts.type), align=2)

    return types.void(array, types.int64, rows), generate


@intrinsic
def load_as_floats(_, array, offset):
    """LANES ints, as float lanes."""
    lanes = LanesType(ir.FloatType(), LANES)

    def generate(context, builder, signature, args):
        first = vector_at(builder, address(context, builder, array, *args), 0, ir.VectorType(_I32, LANES))
        return builder.sitofp(builder.load(first, align=4), lanes.vector)

    return lanes(array, types.int64), generate


@intrinsic
def pair_up(_, a, b):
    """Two strips of the pairs (a[i], b[i]). Of every eight items, the first strip has four, and the second the rest."""

    def generate(context, builder, signature, args):
        firsts = [item // 2 % 4 + item // 8 * 8 + item % 2 * STRIP for item in range(STRIP)]
        strips = [shuffle(builder, *args, [item + skip for item in firsts]) for skip in (0, 4)]
        return context.make_tuple(builder, signature.return_type, strips)

    return types.UniTuple(_shorts, 2)(_shorts, _shorts), generate


@intrinsic
def narrow(_, first, second, shift):
    """Two strips of ints in the order of `pair_up`, shifted right, as shorts. Those out of range stop at its ends."""

    def generate(context, builder, signature, args):
        ints = [builder.ashr(arg, spread(builder, args[2], _ints.vector)) for arg in args[:2]]
        if _X86:
            return _x86(builder, "pack", _shorts, *ints)
        wide = shuffle(builder, *ints, range(STRIP))
        wide = _call(builder, f"llvm.smin.v{STRIP}i32", _widened, wide, _each(_widened, 2**15 - 1))
        wide = _call(builder, f"llvm.smax.v{STRIP}i32", _widened, wide, _each(_widened, -(2**15)))
        return builder.trunc(wide, _shorts.vector)

    return _shorts(_ints, _ints, types.int32), generate


@intrinsic
def products_of(_, value):
    """A running sum of products whose `pair_sums` start at this even value."""

    def generate(context, builder, signature, args):
        return spread(builder, args[0] if _X86 else builder.ashr(args[0], _I32(1)), _products.vector)

    return _products(types.int32), generate


@intrinsic
def add_products(_, products, a, b):
    """Add the products of two strips of shorts to a running sum, which `pair_sums` reads."""

    def generate(context, builder, signature, args):
        if _X86:
            return builder.add(args[0], _x86(builder, "pairs", _ints, *args[1:]))
        return builder.add(args[0], _wide_product(builder, *args[1:]))

    return _products(_products, _shorts, _shorts), generate


@intrinsic
def pair_sums(_, products):
    """Ints: the sum of the products of items 0 and 1, that of items 2 and 3, and so on."""

    def generate(context, builder, signature, args):
        if _X86:
            return args[0]
        return builder.add(*(shuffle(builder, args[0], args[0], range(first, STRIP, 2)) for first in (0, 1)))

    return _ints(_products), generate


@intrinsic
def four_totals(_, a, b, c, d):
    """The totals of four strips of ints, to store with `store_strip`."""

    def generate(context, builder, signature, args):
        count = STRIP // 2

        def fold(a, b, *orders):
            """Within each four items, where processors shuffle fastest."""
            fours = range(0, count, 4)
            picks = [[four + item % 4 + item // 4 * count for four in fours for item in order] for order in orders]
            return builder.add(*(shuffle(builder, a, b, pick) for pick in picks))

        halves = [fold(*two, (0, 4, 1, 5), (2, 6, 3, 7)) for two in (args[:2], args[2:])]
        sums = fold(*halves, (0, 1, 4, 5), (2, 3, 6, 7))
        while (count := count // 2) >= 4:
            sums = builder.add(*(shuffle(builder, sums, sums, range(first, first + count)) for first in (0, count)))
        return sums

    return StripType(_I32, 4)(_ints, _ints, _ints, _ints), generate


@intrinsic
def total_of(_, ints):
    def generate(context, builder, signature, args):
        function = ir.FunctionType(_I32, [_ints.vector])
        name = f"llvm.vector.reduce.add.v{STRIP // 2}i32"
        return builder.call(cgutils.get_or_insert_function(builder.module, function, name), args)

    return types.int32(_ints), generate


@intrinsic
def scaled(_, shorts, factors, dither):
    """(shorts * factors + dither + 1) >> 16, with the dither unsigned. A random, even one is right on average."""

    def generate(context, builder, signature, args):
        if _X86:
            mean = _x86(builder, "mean", _shorts, builder.mul(*args[:2]), args[2])  # its top bit is the carry
            return builder.add(_x86(builder, "high", _shorts, *args[:2]), builder.lshr(mean, _each(_shorts, 15)))
        rounding = builder.add(builder.zext(args[2], _widened.vector), _each(_widened, 1))
        return _shifted_to_shorts(builder, builder.add(_wide_product(builder, *args[:2]), rounding), 16)

    return _shorts(_shorts, _shorts, _shorts), generate


@intrinsic
def scaled_to_nearest(_, shorts, factors):
    """shorts * factors / 2 ** 15, rounded."""

    def generate(context, builder, signature, args):
        if _X86:
            return _x86(builder, "round", _shorts, *args)
        return _shifted_to_shorts(builder, builder.add(_wide_product(builder, *args), _each(_widened, 2**14)), 15)

    return _shorts(_shorts, _shorts), generate
