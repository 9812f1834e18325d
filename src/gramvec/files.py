"""Where files are cached and shipped, and how they are written whole or not at all."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

OWN_MARK = ".gramvec-folder"


def cache_folder() -> Path:
    """Downloads and compiled kernels live here."""
    return Path(os.environ.get("GRAMVEC_CACHE") or platformdirs.user_cache_dir("gramvec"))


def shipped(name: str) -> Path:
    """A path such as `config/demo.yaml` or `Snakefile`, which a wheel carries inside the package."""
    package = Path(__file__).resolve().parent
    return (package / "_shipped" if (package / "_shipped").is_dir() else package.parent.parent) / name


def own_folder(path: Path) -> Path:
    """Make a folder for gramvec's work or results, and mark it so that it is never read as part of a corpus."""
    path.mkdir(parents=True, exist_ok=True)
    if not (mark := path / OWN_MARK).exists():
        mark.write_text("gramvec made this folder, and leaves it out of any corpus.\n", encoding="utf-8")
    return path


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


def remove(path: Path) -> None:
    """Delete a file or a folder, if it is there."""
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_partials(path: Path) -> None:
    """Delete what killed writers of `path` left. The caller must be its only writer."""
    for leftover in path.parent.glob(f".{glob.escape(path.name)}.partial-*"):
        remove(leftover)
