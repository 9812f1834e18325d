"""Telling the files of a study's present models and settings from those of earlier ones."""

import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gramvec.files import remove
from gramvec.pipeline.seals import files_under, seal_of
from gramvec.room import amount
from gramvec.study.study import Study

_WILDCARD = re.compile(r"\{(\w+)[^}]*\}")
_OF_RUNS = ("corpus", "text", "phrasing", "signals", "window", "lists", "model")


def unused(study: Study, patterns: Iterable[str | Path]) -> Iterator[Path]:
    """The files and folders that match the patterns, with wildcards that none of the study's models has."""
    for pattern in patterns:
        texts_and_names = _WILDCARD.split(Path(pattern).as_posix())
        texts, names = texts_and_names[::2], texts_and_names[1::2]
        for path in sorted(Path().glob("*".join(map(glob.escape, texts)))):
            if match := re.fullmatch("([^/.][^/]*)".join(map(re.escape, texts)), path.as_posix()):
                wildcards = {name: value for name, value in zip(names, match.groups(), strict=True) if name in _OF_RUNS}
                if not study.runs_at(wildcards) and wildcards.get("model") not in study.gram.outside:
                    yield path


def prune(paths: Iterable[Path], log: Path) -> str:
    """Delete these, list them in the log, and say how much that freed."""
    removed, size = [], 0
    for path in paths:
        if path.exists():  # or it lay inside an earlier one
            size += sum(file.stat().st_size for file in files_under(path))
            remove(path)
            remove(seal_of(path))
            removed.append(f"{path}\n")
    log.write_text("".join(removed), encoding="utf-8")
    return f"Deleted {amount(size)} of unused work; {log} lists it" if removed else "There is no unused work"
