"""Opening compressed files and archives. Their kind is told by content, not by name."""

import bz2
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from xopen import xopen

from gramvec.errors import GramvecError
from gramvec.expansion import expansion_check

Entry = tuple[str, io.BufferedReader]
_CHUNK = 2**16
_PACKED = re.compile(rb"(?P<xz>\xfd7zXZ\0)|(?P<bzip2>BZh[1-9](?:1AY&SY|\x17rE8P\x90))|\x1f\x8b|\(\xb5/\xfd")
_STRICT = {"xz": lzma.LZMADecompressor, "bzip2": bz2.BZ2Decompressor}
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


class _Stream(io.RawIOBase):
    """Chunks as a stream, whose faults name its file."""

    def __init__(self, chunks: Iterator[bytes], label: str) -> None:
        self.chunks, self.label, self.rest = chunks, label, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = 0
        try:
            while size < len(buffer) and (chunk := self.rest or memoryview(next(self.chunks, b""))):
                taken = min(len(chunk), len(buffer) - size)
                buffer[size : size + taken], self.rest, size = chunk[:taken], chunk[taken:], size + taken
        except Exception as error:  # each decompressor has an error class of its own
            raise _unreadable(self.label, error) from None
        return size


def _unreadable(label: object, error: Exception) -> Exception:
    if isinstance(error, GramvecError | MemoryError):
        return error
    if isinstance(error, OSError) and error.errno:
        return GramvecError(f"{label}: {error.strerror}")
    return GramvecError(f"{label} is damaged or cut short ({error})")


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, _CHUNK), b"")


def _buffered(chunks: Iterator[bytes], label: str) -> io.BufferedReader:
    return io.BufferedReader(_Stream(filter(None, chunks), label), _CHUNK)


def _every_stream(packed: IO[bytes], begin: Callable[[], Any]) -> Iterator[bytes]:
    """Python's own readers of xz and bzip2 take a damaged later stream for the end of the file."""
    decompressor = None
    for chunk in _chunks(packed):
        while chunk := chunk if decompressor else chunk.lstrip(b"\0"):  # zeros may pad a stream
            decompressor = decompressor or begin()
            yield decompressor.decompress(chunk, 16 * _CHUNK)
            while not (decompressor.eof or decompressor.needs_input):
                yield decompressor.decompress(b"", 16 * _CHUNK)
            chunk, decompressor = (decompressor.unused_data, None) if decompressor.eof else (b"", decompressor)
    if decompressor:
        raise EOFError("it ends inside a compressed stream")


def _decompress(stream: IO[bytes], label: str, counted: Callable[[bytes], bytes]) -> io.BufferedReader:
    packed = _buffered(_chunks(stream), label)
    if (magic := _PACKED.match(packed.peek())) and magic.lastgroup:
        chunks = _every_stream(packed, _STRICT[magic.lastgroup])
    else:
        chunks = _chunks(xopen(packed, "rb", threads=0) if magic else packed)
    return _buffered(map(counted, chunks), label)


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, which may be packed with gzip, bzip2, xz or zstd. `peek` shows the first 64 KiB."""
    try:
        file: io.BufferedReader = io.BufferedReader(io.FileIO(path), _CHUNK)
    except OSError as error:
        raise _unreadable(path, error) from None
    with file:
        yield _decompress(file, str(path), expansion_check(path)) if _PACKED.match(file.peek()) else file


def archive_kind(head: bytes) -> str | None:
    """`zip` or `tar`, from the first bytes of a file."""
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "tar" if head.startswith((b"ustar\0", b"ustar  \0"), 257) else None


def entries(path: Path, wanted: Callable[[str], bool] = lambda name: True) -> Iterator[Entry]:
    """Name and stream of each file in a zip (sorted) or tar (as stored). Any other file is one entry, named ""."""
    with unpacked(path) as stream:
        if not (kind := archive_kind(stream.peek())):
            yield "", stream
            return
        counted = expansion_check(path)
        try:
            for name, member in _zip_members(path, wanted) if kind == "zip" else _tar_members(stream, path, wanted):
                yield name, _decompress(member, f"{path}: {name}", counted)
        except (*_DAMAGE, RuntimeError) as error:  # zipfile raises the last for passwords and unknown methods
            raise _unreadable(path, error) from None


def _zip_members(path: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, IO[bytes]]]:
    with zipfile.ZipFile(path) as archive:
        for info in sorted(archive.infolist(), key=lambda info: info.filename.split("/")):
            if not info.is_dir() and wanted(info.filename):
                with archive.open(info) as member:
                    yield info.filename, member


def _tar_members(stream: IO[bytes], path: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, IO[bytes]]]:
    """tarfile takes a damaged header for the end of the archive. The true end has zeros after it, and nothing else."""
    size = filled = 0

    def measured(chunk: bytes) -> bytes:
        nonlocal size, filled
        filled = size + length if (length := len(chunk.rstrip(b"\0"))) else filled
        size += len(chunk)
        return chunk

    chunks = map(measured, _chunks(stream))
    with tarfile.open(fileobj=_buffered(chunks, str(path)), mode="r|", bufsize=_CHUNK) as tar:
        for item in tar:
            if item.isfile() and wanted(name := item.name.removeprefix("./")) and (member := tar.extractfile(item)):
                yield name, member
    for _ in chunks:  # the checksum of a packed stream comes at its end too
        pass
    if not filled <= tar.offset < size:
        raise tarfile.ReadError(f"no whole header at byte {tar.offset:,}")


def members(path: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    """Name and content of the files in a folder, zip or tar whose names end as a glob says in any case, sorted.

    Any other file stands for itself, if its own name matches.
    """

    def wanted(name: str) -> bool:
        return PurePosixPath(name.lower()).match(pattern.lower()) and not PurePosixPath(name).name.startswith("._")

    if path.is_dir():
        for file in sorted(path.rglob("*"), key=lambda file: file.parts):
            if file.is_file() and wanted(name := file.relative_to(path).as_posix()):
                with unpacked(file) as stream:
                    yield name, stream.read()
    else:
        found = [
            (name or path.name, stream.read()) for name, stream in entries(path, wanted) if name or wanted(path.name)
        ]
        yield from sorted(found, key=lambda member: member[0].split("/"))
