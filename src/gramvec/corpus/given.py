"""Whatever a caller passes as a corpus, as files."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from gramvec.corpus.blocks import gathered
from gramvec.corpus.columns import value_of
from gramvec.corpus.folders import holds_token_lists
from gramvec.corpus.kinds import RECORDS_SUFFIX
from gramvec.errors import GramvecError
from gramvec.settings import Model, Reading

_JSON_LINE = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME
_FRAME_ROWS = 10_000  # that are converted at a time


def spooled(chunks: Iterable[bytes], folder: Path, name: str) -> Path:
    """Keep a corpus that can be read only once. Named by content, so that a repeated run finds its earlier work.

    The folders are hidden, so that no corpus takes them in, and other calls may use `folder` at the same time.
    """
    with tempfile.TemporaryDirectory(prefix=".input.partial-", dir=folder) as unfinished:
        digest = hashlib.sha256()
        with (written := Path(unfinished, name)).open("wb") as file:
            for chunk in gathered(chunks):
                file.write(chunk)
                digest.update(chunk)
        kept = folder / f".input-{digest.hexdigest()[:16]}" / name
        kept.parent.mkdir(exist_ok=True)
        if not kept.exists() or kept.stat().st_size != written.stat().st_size:
            written.replace(kept)
    return kept


def as_paths(corpus: Any, folder: Path, model: Model) -> list[Path]:
    if isinstance(corpus, str | os.PathLike):
        return [Path(corpus)]
    if hasattr(corpus, "itertuples"):
        corpus = _rows(corpus)
    if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes) or hasattr(corpus, "columns"):
        raise GramvecError(f"a corpus is a path, texts or a pandas DataFrame, not a {type(corpus).__name__}")
    if isinstance(corpus, set | frozenset):
        raise GramvecError("a set has no fixed order, so its vectors would not repeat; pass sorted(corpus)")
    if isinstance(corpus, list | tuple) and corpus and all(map(_names_a_file, corpus)):
        raise GramvecError("strings in a list are read as texts, but these name files; pass them as pathlib.Path")
    items = iter(corpus)
    first = list(islice(items, 1))
    if first and isinstance(first[0], os.PathLike):
        paths = [Path(path) for path in chain(first, items)]
        return paths if isinstance(corpus, Sequence) else sorted(paths)  # a glob's order is the disk's
    if model.column and first and not isinstance(first[0], Mapping):
        raise GramvecError(f"`column` is {model.column!r}, but the corpus has no columns")
    return [spooled(_records(chain(first, items)), folder, f"texts{RECORDS_SUFFIX}")]


def for_corpus(model: Model, paths: Sequence[Path]) -> Model:
    """Lists of tokens are taken as they are, unless `normalize` is set."""
    paths = [path.expanduser() for path in paths]
    if "normalize" in model.model_fields_set or not holds_token_lists(paths, model.part(Reading)):
        return model
    return model.model_copy(update={"normalize": "none"})


def _names_a_file(item: object) -> bool:
    return isinstance(item, str) and os.path.lexists(item)  # unlike Path's methods, it takes a text of any length


def _rows(frame: Any) -> Iterator[dict[str, Any]]:
    for start in range(0, len(frame), _FRAME_ROWS):
        some = frame.iloc[start : start + _FRAME_ROWS]
        for row in some.astype(object).where(some.notna(), None).itertuples(index=False, name=None):
            yield dict(zip(map(str, frame.columns), row, strict=True))


def _records(items: Iterable[Any]) -> Iterator[bytes]:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else value_of(value)

    for place, item in enumerate(items):
        try:
            if not isinstance(item, str):
                item = item if isinstance(item, list) else dict(item) if isinstance(item, Mapping) else list(item)
                "".join(item if isinstance(item, list) else ())
        except TypeError:
            shown = repr(item)[:40]
            raise GramvecError(f"item {place} of the corpus is {shown}, not a string or a list of strings") from None
        try:
            yield orjson.dumps(item, plain, _JSON_LINE)
        except orjson.JSONEncodeError:  # half of a surrogate pair, which UTF-8 cannot hold
            mended = json.dumps(item, ensure_ascii=False, default=plain).encode(errors="replace")
            yield orjson.dumps(json.loads(mended, parse_int=str), option=_JSON_LINE)
