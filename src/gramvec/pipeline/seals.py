"""A seal is a hidden file beside finished work, with its sizes and checksums. It shows when the work is damaged."""

import json
from pathlib import Path

from zlib_ng import zlib_ng  # zlib's checksum, several times as fast


def seal_of(work: Path) -> Path:
    return work.with_name(f".{work.name}.seal")


def seal(work: Path) -> None:
    seal_of(work).write_bytes(_contents(work))


def is_intact(work: Path) -> bool:
    """Whether a file or folder is as it was sealed. This reads all of it."""
    try:
        return work.exists() and seal_of(work).read_bytes() == _contents(work)
    except OSError:
        return False


def files_under(path: Path) -> list[Path]:
    """The path itself, or a folder's files. Hidden ones, such as Snakemake's timestamp, are left out."""
    return sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]


def _contents(work: Path) -> bytes:
    files = [(file.relative_to(work).as_posix(), file.stat().st_size, _checksum(file)) for file in files_under(work)]
    return json.dumps(files).encode()


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as opened:
        while block := opened.read(1 << 18):
            checksum = zlib_ng.crc32(block, checksum)
    return checksum
