"""Where files are cached, and how they are written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Downloads and compiled kernels live here."""
    return Path(os.environ.get("GRAMVEC_CACHE") or platformdirs.user_cache_dir("gramvec"))


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a stand-in for `path`; on success, it and any siblings take their final names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.partial-", dir=path.parent) as folder:
        yield Path(folder) / path.name
        for made in sorted(Path(folder).iterdir()):
            final = path.parent / made.name
            if made.is_dir() and final.is_dir():
                final.rename(Path(folder) / ".replaced")
            made.replace(final)
            shutil.rmtree(Path(folder) / ".replaced", ignore_errors=True)
