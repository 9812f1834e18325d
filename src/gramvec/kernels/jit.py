"""Decorators for kernels."""

from collections.abc import Callable
from typing import Any, cast

import numba

from gramvec.kernels.cache import KernelCache

# No fastmath: results must not depend on the processor. No reference counts: they are atomic, and
# threads that share an array would fight over them. So a kernel allocates nothing; its caller does.
# An index is often cast to np.uint64, which spares numba's test for a negative one.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inline[Function: Callable[..., Any]](function: Function) -> Function:
    """A helper that only kernels call, compiled into them."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A function that Python calls, compiled on first use and then cached. It releases the GIL."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)
