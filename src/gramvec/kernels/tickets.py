# mypy: allow-untyped-defs
"""How threads inside one kernel share out tasks and wait for each other, on int64 counters.

A thread claims a task only once it can start it. So one that is waiting holds nobody up.
"""

import ctypes
import sys

import llvmlite.binding
from numba import types
from numba.extending import intrinsic

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import address

APART = 16  # counters this far apart share no cache line
_SPINS = 20_000

if sys.platform == "win32":
    _system_yield = ctypes.windll.kernel32.SwitchToThread
else:
    _system_yield = ctypes.CDLL(None).sched_yield
llvmlite.binding.add_symbol("gramvec_yield", ctypes.cast(_system_yield, ctypes.c_void_p).value)
_yield = types.ExternalFunction("gramvec_yield", types.int32())


@intrinsic
def advance(_, counters, index):
    """Add one to a counter."""

    def generate(context, builder, signature, args):
        one = context.get_constant(types.int64, 1)
        return builder.atomic_rmw("add", address(context, builder, counters, *args), one, "acq_rel")

    return types.int64(counters, types.int64), generate


@intrinsic
def read(_, counters, index):
    def generate(context, builder, signature, args):
        return builder.load_atomic(address(context, builder, counters, *args), "acquire", 8)

    return types.int64(counters, types.int64), generate


@intrinsic
def claim(_, counters, index, ticket):
    """Advance a counter if it still shows this ticket, and say whether it did."""

    def generate(context, builder, signature, args):
        following = builder.add(args[2], context.get_constant(types.int64, 1))
        swap = builder.cmpxchg(address(context, builder, counters, *args[:2]), args[2], following, "acq_rel", "acquire")
        return builder.extract_value(swap, 1)

    return types.boolean(counters, types.int64, types.int64), generate


@inline
def idle(spins: int) -> int:
    """Count a vain try. After many, give way: the thread that we wait for may need this core."""
    if spins > _SPINS:
        _yield()
    return spins + 1
