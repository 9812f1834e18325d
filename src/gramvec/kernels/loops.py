# mypy: allow-untyped-defs
"""A loop that LLVM leaves as it is. Unrolling a loop of a few turns makes it slower, and slower to compile."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model


class _ShortRange(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("short_range", types.int64)


@register_model(_ShortRange)
class _ShortRangeModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("at", types.EphemeralPointer(types.int64)), ("stop", types.int64), ("step", types.int64)]
        super().__init__(manager, kind, members)


@intrinsic
def short_range(_, stop, step):
    """range(0, stop, step), which must not be empty."""

    def generate(context, builder, signature, args):
        zero = args[0].type(0)
        builder.assume(builder.icmp_signed(">", args[0], zero))
        state = context.make_helper(builder, signature.return_type)
        state.at = cgutils.alloca_once_value(builder, zero)
        state.stop, state.step = args
        return state._getvalue()

    return _ShortRange()(types.int64, types.int64), generate


@lower_builtin("iternext", _ShortRange)
@iternext_impl(RefType.UNTRACKED)
def _next_turn(context, builder, signature, args, result):
    state = context.make_helper(builder, signature.args[0], args[0])
    at = builder.load(state.at)
    valid = builder.icmp_signed("<", at, state.stop)
    result.set_valid(valid)
    with builder.if_then(valid):
        result.yield_(at)
        builder.store(builder.add(at, state.step, flags=["nsw"]), state.at)
        # This emits no instruction, but LLVM may not copy a convergent call into the remainder of an unrolled loop.
        nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        builder.call(nothing, [], attrs=("convergent", "readnone", "nounwind"))
