"""Opening compressed files and archives. Their kind is told by content, not by name."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from xopen import xopen

from gramvec.errors import GramvecError

# Text packs to about a fifth of its size; a file is refused only when it is past both limits.
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE = 256 * 2**20

Entry = tuple[str, io.BufferedReader]
_DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


class _Guarded(io.RawIOBase):
    """A stream whose faults name its file, and which reports how much it has unpacked."""

    def __init__(self, stream: IO[bytes], label: str, count: Callable[[int], None]) -> None:
        self.stream, self.label, self.count = stream, label, count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size = int(self.stream.readinto(buffer))  # type: ignore[attr-defined]
        except Exception as error:  # each decompressor has an error class of its own
            raise _unreadable(self.label, error) from None
        self.count(size)
        return size


def _unreadable(label: object, error: Exception) -> GramvecError:
    if isinstance(error, OSError) and error.errno:
        return GramvecError(f"{label}: {error.strerror}")
    return GramvecError(f"{label} is damaged or cut short ({error})")


def _expansion_check(path: Path) -> Callable[[int], None]:
    left = max(EXPANSION_ALLOWANCE, MAX_EXPANSION * path.stat().st_size)

    def count(size: int) -> None:
        nonlocal left
        if (left := left - size) < 0:
            raise GramvecError(
                f"{path} unpacks to over {MAX_EXPANSION} times its size; if that is intended, unpack it first"
            )

    return count


def _decompress(stream: IO[bytes], label: str, count: Callable[[int], None]) -> io.BufferedReader:
    nameless = io.BufferedReader(_Guarded(stream, label, lambda _: None))  # or xopen would trust the suffix
    return io.BufferedReader(_Guarded(xopen(nameless, "rb", threads=0), label, count), 2**16)


@contextmanager
def unpacked(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, which may be packed with gzip, bzip2, xz or zstd. `peek` shows the first 64 KiB."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise _unreadable(path, error) from None
    with file:
        yield _decompress(file, str(path), _expansion_check(path))


def archive_kind(head: bytes) -> str | None:
    """`zip` or `tar`, from the first bytes of a file."""
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    return "tar" if head[257:263] in (b"ustar\0", b"ustar ") else None


def entries(path: Path, wanted: Callable[[str], bool] = lambda name: True) -> Iterator[Entry]:
    """Name and stream of each file in a zip (sorted) or tar (as stored). Any other file is one entry, named ""."""
    with unpacked(path) as stream:
        kind, count = archive_kind(stream.peek()), _expansion_check(path)
        try:
            if kind == "zip":
                with zipfile.ZipFile(path) as archive:
                    for info in sorted(archive.infolist(), key=lambda info: info.filename.split("/")):
                        if not info.is_dir() and wanted(name := info.filename):
                            count(info.file_size)
                            with archive.open(info) as member:
                                yield name, _decompress(member, f"{path}: {name}", _less(info.file_size, count))
            elif kind == "tar":
                with tarfile.open(fileobj=stream, mode="r|", bufsize=2**16) as tar:
                    for item in tar:
                        if item.isfile() and wanted(name := item.name.removeprefix("./")):
                            file = tar.extractfile(item)
                            assert file is not None
                            yield name, _decompress(file, f"{path}: {name}", count)
                stream.read()  # the checksum of a packed stream comes at its end
            else:
                yield "", stream
        except (*_DAMAGE, RuntimeError) as error:  # zipfile raises the last for passwords and unknown methods
            raise _unreadable(path, error) from None


def _less(declared: int, count: Callable[[int], None]) -> Callable[[int], None]:
    """Count only the bytes past a size that has been counted in advance."""

    def beyond(size: int) -> None:
        nonlocal declared
        count(max(0, size - declared))
        declared = max(0, declared - size)

    return beyond


def members(path: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    """Name and content of the files in a folder, zip or tar whose names end as a glob says, in sorted order.

    Any other file stands for itself, if its own name matches.
    """

    def wanted(name: str) -> bool:
        return PurePosixPath(name).match(pattern) and not PurePosixPath(name).name.startswith("._")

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
