"""Decorators for kernels, with a cache that cannot go stale and that many jobs can share."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from numba.core.runtime import rtsys

from gramvec.files import cache_folder
from gramvec.progress import log
from gramvec.provenance import code_digest

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: results must not depend on the processor. No reference counts: they are atomic, and
# threads that share an array would fight over them. So a kernel allocates nothing; its caller does.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inline(function: Function) -> Function:
    """A helper that only kernels call, compiled into them."""
    return cast(Function, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """A function that Python calls, compiled on first use. It releases the GIL."""
    # numba looks at the kernel's own file alone; the folder's name covers its callees too.
    folder = cache_folder() / "kernels" / code_digest(function.__module__)
    if not _can_write(folder):  # numba would turn to a folder that does not cover the callees
        return cast(Function, numba.njit(**_OPTIONS)(function))
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual
    store, save = compiled._cache, compiled._cache.save_overload

    def load_or_announce(signature: Any, context: Any) -> Any:
        # numba's own loader first sets up the whole compiler, which takes longer than most of our jobs.
        rtsys.initialize(context)
        if (found := store._load_overload(signature, context)) is None:
            _announce(function.__module__)
        return found

    def save_alone(*args: Any) -> None:
        with FileLock(folder / "lock"):  # two jobs would otherwise number their entries alike
            save(*args)

    store.load_overload, store.save_overload = load_or_announce, save_alone
    return cast(Function, compiled)


def _can_write(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not (writable := os.access(folder, os.W_OK)):
        _warn_of_cache()
    return writable


@cache
def _warn_of_cache() -> None:
    log.warning("%s is read-only, so every run compiles afresh; GRAMVEC_CACHE can name another", cache_folder())


@cache
def _announce(module: str) -> None:
    log.info("Compiling %s for this processor; later runs reuse it", module)
