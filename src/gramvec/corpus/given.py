"""Whatever a caller passes as a corpus, as files."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gramvec.corpus.spool import spool_texts
from gramvec.errors import GramvecError
from gramvec.files import remove
from gramvec.settings import Model


def spooled(write: Callable[[Path], Path], folder: Path) -> Path:
    """Keep a corpus that can be read only once. Named by content, so that a repeated run finds its earlier work."""
    remove(unfinished := folder / "unfinished-input")
    unfinished.mkdir()
    with (written := write(unfinished)).open("rb") as file:
        kept = folder / f"input-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
    if kept.exists():
        remove(unfinished)
    else:
        unfinished.rename(kept)
    return kept / written.name


def as_paths(corpus: Any, folder: Path, model: Model) -> list[Path]:
    if isinstance(corpus, str | os.PathLike):
        return [Path(corpus)]
    if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes) or hasattr(corpus, "columns"):
        raise GramvecError(f"a corpus is a path, or texts such as a list or one column, not a {type(corpus).__name__}")
    if isinstance(corpus, set | frozenset):
        raise GramvecError("a set has no fixed order, so its vectors would not repeat; pass sorted(corpus)")
    if isinstance(corpus, list | tuple) and corpus and all(map(_names_a_file, corpus)):
        raise GramvecError("strings in a list are read as texts, but these name files; pass them as pathlib.Path")
    items = iter(corpus)
    first = list(islice(items, 1))
    if first and isinstance(first[0], os.PathLike):
        paths = [Path(path) for path in chain(first, items)]
        return paths if isinstance(corpus, Sequence) else sorted(paths)  # a glob's order is the disk's
    return [spooled(partial(spool_texts, chain(first, items), unit=model.unit), folder)]


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and os.path.lexists(item)  # unlike Path's methods, it takes a text of any length
