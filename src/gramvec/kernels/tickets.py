# mypy: allow-untyped-defs
"""How threads inside one kernel share out tasks and wait for each other, on int64 counters."""

import ctypes
import sys

import llvmlite.binding
import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import address

APART = 16  # counters this far apart share no cache line
_SPINS = 2000

_system_yield = ctypes.windll.kernel32.SwitchToThread if sys.platform == "win32" else ctypes.CDLL(None).sched_yield
llvmlite.binding.add_symbol("gramvec_yield", ctypes.cast(_system_yield, ctypes.c_void_p).value)
_yield = types.ExternalFunction("gramvec_yield", types.int32())


@intrinsic
def take(_, counters, index):
    """Add one to a counter, and give its old value."""

    def generate(context, builder, signature, args):
        one = context.get_constant(types.int64, 1)
        return builder.atomic_rmw("add", address(context, builder, counters, *args), one, "acq_rel")

    return types.int64(counters, types.int64), generate


@intrinsic
def _read(_, counters, index):
    def generate(context, builder, signature, args):
        return builder.load_atomic(address(context, builder, counters, *args), "acquire", 8)

    return types.int64(counters, types.int64), generate


@inline
def wait_for(counters: NDArray[np.int64], index: int, value: int) -> None:
    """Spin briefly, then give way: the thread that we wait for may need this core."""
    spins = 0
    while _read(counters, index) < value:
        spins += 1
        if spins > _SPINS:
            _yield()
