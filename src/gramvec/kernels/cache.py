"""Compiled kernels on disk, where they cannot go stale, damage is noticed, and many jobs can share them.

numba's own cache misses changes to a kernel's callees, trusts its files, and sets up the whole compiler to load one.
This class takes its place through numba's private interface, which is why pyproject.toml bounds numba's version.
An entry is one file: the SHA-256 of a pickle, then that pickle.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from gramvec.files import atomic, cache_folder
from gramvec.progress import log
from gramvec.provenance import code_digest

_DIGEST_BYTES = 32


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        if function.__closure__:
            raise TypeError(f"{function.__qualname__} is a closure, so its code does not say what it does")
        self._function = function
        self._folder = cache_folder() / "kernels" / code_digest(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel, or None, upon which numba compiles it and calls `save_overload`."""
        if (content := _read_checked(self._file(signature, context.codegen()))) is not None:
            saved_signature, parts = pickle.loads(content)
            if saved_signature == signature:
                if b"NRT_" in content:  # it calls numba's runtime, which takes a while to set up
                    rtsys.initialize(context)
                return CompileResult._rebuild(context, *parts)
        _announce(self._function.__module__)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold in this process alone
            return
        content = serialize.dumps((signature, compiled._reduce()))
        try:
            with atomic(self._file(signature, compiled.codegen)) as new:
                new.write_bytes(hashlib.sha256(content).digest() + content)
        except OSError:
            _warn_of_cache()

    def _file(self, signature: Any, codegen: Any) -> Path:
        function, processor = self._function, codegen.magic_tuple()
        versions = numba.__version__, sys.implementation.cache_tag
        key = repr((function.__module__, function.__qualname__, signature, processor, versions))
        return self._folder / f"{function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.kernel"


def _read_checked(file: Path) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    return content if hashlib.sha256(content).digest() == digest else None


@cache
def _warn_of_cache() -> None:
    log.warning("%s is read-only or full, so every run compiles afresh; GRAMVEC_CACHE can name another", cache_folder())


@cache
def _announce(module: str) -> None:
    log.info("Compiling %s for this processor; later runs reuse it", module)
