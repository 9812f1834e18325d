# mypy: allow-untyped-defs
"""Reading several bytes of a text at once, in kernels."""

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gramvec.kernels.lanes import address


@intrinsic
def eight_bytes(_, array, offset):
    """The bytes from `offset` on as one number, the first lowest. All eight must lie inside the array."""

    def generate(context, builder, signature, args):
        first = address(context, builder, array, *args)
        return builder.load(builder.bitcast(first, ir.IntType(64).as_pointer()), align=1)

    return types.uint64(array, types.int64), generate
