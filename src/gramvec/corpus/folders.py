"""The files of a corpus that a user names by files and folders."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.archives import entries, unpacked
from gramvec.corpus.kinds import PACKED_SUFFIXES, Kind, is_hidden, kind_by_name, kind_of, listed
from gramvec.corpus.tables import NoColumnError, table_texts
from gramvec.errors import GramvecError
from gramvec.progress import log
from gramvec.settings import Reading


class CorpusFile(NamedTuple):
    path: Path
    kind: Kind


def corpus_files(paths: Sequence[Path], reading: Reading) -> list[CorpusFile]:
    """Files in the order given, and each folder's in sorted order. What a folder's walk skips is listed."""
    files = []
    for path in paths:
        if path.is_dir():
            files += _folder_files(path, reading)
        elif not path.exists():
            raise GramvecError(f"the corpus {path} does not exist")
        elif not path.is_file():
            raise GramvecError(f"{path} is not a regular file; save it first, or pipe it to `gramvec train -`")
        elif (kind := _opened_kind(path, reading)) == "binary":
            raise GramvecError(f"{path} is not a text file; convert it to plain text, or give its encoding")
        else:
            files.append(CorpusFile(path, kind))
    return files


def _folder_files(folder: Path, reading: Reading) -> list[CorpusFile]:
    skipped: dict[str, list[Path]] = defaultdict(list)
    files = []
    for path in _walk(folder, skipped, {folder.resolve()}):
        # Opening thousands of files, packed ones above all, would slow every plan; most names say enough.
        packed_text = path.suffix.lower() in PACKED_SUFFIXES and path.name.startswith("wiki_")
        kind = kind_by_name(path.name) or ("doc" if packed_text else _opened_kind(path, reading))
        if kind == "binary":
            skipped["not text"].append(path)
        else:
            files.append(CorpusFile(path, kind))
    tables = [file for file in files if file.kind in ("csv", "json", "parquet")]
    others = {file for file in tables if not _has_column(file, reading)} if len(files) > 1 else set()
    if others and len(others) < len(files) and not (reading.column and len(others) == len(tables)):
        skipped["no column of text"] = [file.path for file in tables if file in others]
        files = [file for file in files if file not in others]
    notes = [
        f"{listed([path.relative_to(folder).as_posix() for path in paths])} ({reason})"
        for reason, paths in skipped.items()
    ]
    if not files:
        raise GramvecError(f"the folder {folder} has no text files" + "".join(f"; skipped {note}" for note in notes))
    for note in notes:
        log.warning("Skipped in %s: %s", folder, note)
    return files


def _walk(folder: Path, skipped: dict[str, list[Path]], seen: set[Path]) -> Iterator[Path]:
    try:
        found = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise GramvecError(f"{folder}: {error.strerror}") from None
    for entry in found:
        path = folder / entry.name
        if is_hidden(entry.name):
            skipped["hidden"].append(path)
        elif path.is_file():
            yield path
        elif not path.is_dir():
            skipped["not a regular file"].append(path)
        elif (real := path.resolve()) in seen:
            skipped["already read through a link"].append(path)
        else:
            seen.add(real)
            yield from _walk(path, skipped, seen)


def _opened_kind(path: Path, reading: Reading) -> Kind:
    if kind_by_name(path.name) == "binary":  # a .docx is a zip too
        return "binary"
    for name, stream in entries(path, lambda name: not is_hidden(name)):
        kind = kind_of(name or path.name, stream.peek(), reading.encoding)
        return "plain" if name and kind != "dump" else kind  # an archive's members are told apart as they are read
    return "plain"


def _has_column(file: CorpusFile, reading: Reading) -> bool:
    if file.kind == "parquet":  # left to the stage, which may import pyarrow
        return True
    with unpacked(file.path) as stream:
        try:
            next(table_texts(file.kind, stream, str(file.path), reading), None)
        except NoColumnError:
            return False
    return True
