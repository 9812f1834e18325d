# mypy: allow-untyped-defs
"""Blocks of strips, for loops that must keep BLOCK sums in registers.

A strip is as many of the LANES as one register holds, and a block is a tuple of BLOCK strips. Nothing here mixes lanes,
so the width of a strip changes no result. In an array, the strips of a block stand LANES apart.
"""

from llvmlite import ir
from numba import config, types
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic

from gramvec.kernels.lanes import LANES, LanesType, address, call_llvm, spread, vector_at

BLOCK = 8
_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
STRIP = LANES if "+avx512f" in _FEATURES else LANES // 2

_strip = LanesType(STRIP)
_block = types.UniTuple(_strip, BLOCK)
_I32 = ir.IntType(32)


def _strip_at(builder, first, offset=0):
    return vector_at(builder, first, offset, _strip.vector)


def _strips_of(builder, kind, value):
    """A single strip stands for BLOCK equal ones."""
    return [builder.extract_value(value, i) if kind == _block else value for i in range(BLOCK)]


@intrinsic
def load_strip(_, array, offset):
    def generate(context, builder, signature, args):
        return builder.load(_strip_at(builder, address(context, builder, array, *args)), align=4)

    return _strip(array, types.int64), generate


@intrinsic
def zero_block(_):
    return _block(), lambda context, builder, *_: context.make_tuple(builder, _block, [_strip.vector(None)] * BLOCK)


@intrinsic
def load_block(_, array, offset):
    def generate(context, builder, signature, args):
        first = address(context, builder, array, *args)
        values = [builder.load(_strip_at(builder, first, i * LANES), align=4) for i in range(BLOCK)]
        return context.make_tuple(builder, _block, values)

    return _block(array, types.int64), generate


@intrinsic
def gather_block(_, array, rows, column):
    """The strips at one column of BLOCK rows, whose offsets are in the int64 array `rows`."""

    def generate(context, builder, signature, args):
        first = address(context, builder, array, args[0], args[2])
        offsets = [builder.load(address(context, builder, rows, args[1], _I32(i))) for i in range(BLOCK)]
        values = [builder.load(_strip_at(builder, first, offset), align=4) for offset in offsets]
        return context.make_tuple(builder, _block, values)

    return _block(array, rows, types.int64), generate


@intrinsic
def splat_block(_, array, offset):
    """BLOCK numbers that stand side by side, each spread over a strip."""

    def generate(context, builder, signature, args):
        first = address(context, builder, array, *args)
        values = [spread(builder, builder.load(builder.gep(first, [_I32(i)])), _strip.vector) for i in range(BLOCK)]
        return context.make_tuple(builder, _block, values)

    return _block(array, types.int64), generate


@intrinsic
def store_block(_, array, offset, block):
    def generate(context, builder, signature, args):
        first = address(context, builder, array, *args[:2])
        for i, value in enumerate(_strips_of(builder, _block, args[2])):
            builder.store(value, _strip_at(builder, first, i * LANES), align=4)

    return types.void(array, types.int64, _block), generate


@intrinsic
def fma_block(_, a, b, c):
    """a * b + c, rounded once. Each is a block or a strip."""

    def generate(context, builder, signature, args):
        operands = [_strips_of(builder, kind, value) for kind, value in zip((a, b, c), args, strict=True)]
        values = [call_llvm(builder, "fma", *three) for three in zip(*operands, strict=True)]
        return context.make_tuple(builder, _block, values)

    return _block(a, b, c), generate


@intrinsic
def add_products(_, array, offset, a, b):
    """Add a[0] * b[0], a[1] * b[1], ... to one strip of an array, in that order."""

    def generate(context, builder, signature, args):
        pointer = _strip_at(builder, address(context, builder, array, *args[:2]))
        value = builder.load(pointer, align=4)
        for factors in zip(_strips_of(builder, a, args[2]), _strips_of(builder, b, args[3]), strict=True):
            value = call_llvm(builder, "fma", *factors, value)
        builder.store(value, pointer, align=4)

    return types.void(array, types.int64, _block, _block), generate
