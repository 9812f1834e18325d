"""The files of a corpus that a user names by files and folders."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.archives import entries
from gramvec.corpus.columns import NoColumnError
from gramvec.corpus.kinds import (
    PACKED_SUFFIXES,
    TABLES,
    Kind,
    check_encoding,
    is_hidden,
    is_own,
    kind_by_name,
    kind_of,
    listed,
)
from gramvec.corpus.opened import Opened
from gramvec.corpus.table_rows import table_cells
from gramvec.errors import GramvecError
from gramvec.files import OWN_MARK
from gramvec.progress import log
from gramvec.settings import Reading

_REASONS = {"binary": "not text", "own": "vectors or results", "other table": "no column of text"}


class CorpusFile(NamedTuple):
    path: Path
    kind: Kind


def corpus_files(paths: Sequence[Path], reading: Reading, skipped: list[Path] | None = None) -> list[CorpusFile]:
    """Files in the order given, and each folder's in sorted order. What is left out goes in `skipped`."""
    files = []
    for path in paths:
        if path.is_dir():
            files += _folder_files(path, reading, [] if skipped is None else skipped)
        elif not path.exists():
            raise GramvecError(f"the corpus {path} does not exist")
        elif not path.is_file():
            raise GramvecError(f"{path} is not a regular file; save it first, or pipe it to `gramvec train -`")
        elif (kind := _opened_kind(path, reading, in_folder=False)) == "binary":
            raise GramvecError(f"{path} is not a text file; convert it to plain text, or give its encoding")
        elif kind == "own":
            raise GramvecError(f"{path} holds vectors or results, not a corpus; leave it out, or set `format`")
        else:
            files.append(CorpusFile(path, kind))
    return files


def holds_token_lists(paths: Sequence[Path], reading: Reading) -> bool:
    """Whether a corpus is tables whose first texts are lists. The first file that is not ends the search."""
    check_encoding(reading.encoding)
    found = False
    for path in (file for given in paths for file in _walk(given, defaultdict(list))):
        with suppress(NoColumnError):
            if _opened_kind(path, reading, in_folder=True) not in _REASONS:
                if not isinstance(_first_cell(path, reading), list):
                    return False
                found = True
    return found


def _first_cell(path: Path, reading: Reading) -> object:
    for name, stream in entries(path, lambda name: not is_hidden(name)):
        if (kind := kind_of(name or path.name, stream.peek(), reading)) in TABLES:
            return next((cell for _, cell in table_cells(Opened(path, name, kind, stream, reading)) if cell), None)
        break
    return None


def _folder_files(folder: Path, reading: Reading, all_skipped: list[Path]) -> list[CorpusFile]:
    skipped: dict[str, list[Path]] = defaultdict(list)
    found = [CorpusFile(path, _opened_kind(path, reading, in_folder=True)) for path in _walk(folder, skipped)]
    readable, others = [file for file in found if file.kind not in _REASONS], []
    for file in readable if len(readable) > 1 else ():
        try:
            if file.kind in TABLES and file.kind != "parquet":  # that is left to the stage, which imports pyarrow
                _first_cell(file.path, reading)
        except NoColumnError as error:
            others.append((file.path, error))
    if others and len(others) == sum(file.kind in TABLES or not reading.column for file in readable):
        raise others[0][1]
    without_text = {path for path, _ in others}
    files = []
    for file in found:
        if reason := _REASONS.get("other table" if file.path in without_text else file.kind):
            skipped[reason].append(file.path)
        else:
            files.append(file)
    notes = [
        f"{listed([path.relative_to(folder).as_posix() for path in paths])} ({reason})"
        for reason, paths in skipped.items()
    ]
    if not files:
        raise GramvecError(f"the folder {folder} has no text files" + "".join(f"; skipped {note}" for note in notes))
    for note in notes:
        log.warning("Skipped in %s: %s", folder, note)
    all_skipped += [path for paths in skipped.values() for path in paths]
    return files


def _walk(folder: Path, skipped: dict[str, list[Path]]) -> Iterator[Path]:
    waiting, seen = [folder], set()
    while waiting:
        path = waiting.pop()
        try:
            if path is not folder and is_hidden(path.name):
                skipped["hidden"].append(path)
            elif path.is_file():
                yield path
            elif not path.is_dir():
                skipped["not a regular file"].append(path)
            elif (identity := (path.stat().st_dev, path.stat().st_ino)) in seen:
                skipped["already read through a link"].append(path)
            elif path is not folder and (path / OWN_MARK).exists():
                skipped[_REASONS["own"]].append(path)
            else:
                seen.add(identity)
                waiting += [path / name for name in sorted(os.listdir(path), reverse=True)]  # noqa: PTH208
        except OSError as error:
            raise GramvecError(f"{path}: {error.strerror}") from None


def _opened_kind(path: Path, reading: Reading, in_folder: bool) -> Kind:
    if kind_by_name(path.name) == "binary":  # a .docx is a zip too
        return "binary"
    if in_folder and reading.format == "auto":  # to open thousands of files would slow every plan
        if path.name.startswith("wiki_") and path.suffix.lower() in PACKED_SUFFIXES:
            return "wiki"
        if kind_by_name(path.name) == "text":
            return "text"  # if it holds vectors, the reader skips it
    for name, stream in entries(path, lambda name: not is_hidden(name)):
        kind = kind_of(name or path.name, stream.peek(), reading)
        if name:  # an archive's members are told apart as they are read
            return kind if kind == "dump" else "text"
        return "own" if (in_folder or reading.format == "auto") and is_own(kind, stream.peek()) else kind
    return "text"
