"""From a stream of bytes to blocks of UTF-8 that end where no word or tag is cut."""

import codecs
from collections.abc import Iterable, Iterator
from typing import IO

import regex

from gramvec.errors import GramvecError

BLOCK = 2**21
MAX_UNBROKEN = 2**24  # bytes without a space

_BLANK_LINE = regex.compile(rb"(?r)\n[ \t]*\n")
_GAP = regex.compile(rb"(?r)(?<!<[a-zA-Z][^<>]{0,500})(?<=[^\s-])\s(?=\S)")  # between words, outside tags
_SPACE = regex.compile(rb"(?r)\s")


def utf8_chunks(stream: IO[bytes], label: str, encoding: str) -> Iterator[bytes]:
    """The text in pieces of any length, valid as a whole, with \\n for line ends and no byte-order mark."""
    decoder, unchanged = codecs.getincrementaldecoder(encoding)(), codecs.lookup(encoding).name == "utf-8"
    offset, after_return = 0, False
    while True:
        read = chunk = stream.read(BLOCK)
        try:
            if not unchanged:
                chunk = decoder.decode(chunk, not read).encode()
            elif not (read and chunk.isascii() and not decoder.getstate()[0]):
                for start in range(0, len(chunk) or 1, 2**14):  # small pieces stay in cache, and most stay narrow
                    decoder.decode(chunk[start : start + 2**14], not read)
        except UnicodeError as error:
            raise undecodable(label, encoding, error) from None
        if not read:
            return
        if not offset:
            if chunk.count(b"\0", 0, 4096) * 50 > min(len(chunk), 4096) + 50:  # UTF-16 without its mark is valid UTF-8
                raise undecodable(label, encoding)
            chunk = chunk.removeprefix(codecs.BOM_UTF8)
        offset += len(read)
        chunk, after_return = chunk.removeprefix(b"\n") if after_return else chunk, chunk.endswith(b"\r")
        yield with_newlines(chunk)


def with_newlines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def undecodable(label: str, encoding: str, error: UnicodeError | None = None) -> GramvecError:
    place = ""
    if isinstance(error, UnicodeDecodeError) and error.start:
        place = f" after {error.object[: error.start][-30:].decode(encoding, 'ignore')!r}"
    return GramvecError(f"{label} is not {encoding} text{place}; give its encoding, such as cp1252 or utf-16")


def whole_blocks(chunks: Iterable[bytes], label: str, paragraphs: bool = False) -> Iterator[bytes]:
    """Blocks that end at a line's end (or a paragraph's) where there is one, else between words."""
    rest = b""
    for chunk in chunks:
        end = _last(_BLANK_LINE, chunk) if paragraphs else chunk.rfind(b"\n") + 1
        end = end or _last(_GAP, chunk, max(0, len(chunk) - 2**12)) or _last(_SPACE, chunk)
        if end:
            yield rest + memoryview(chunk)[:end]
            rest = chunk[end:]
        elif len(rest := rest + chunk) > MAX_UNBROKEN:
            raise GramvecError(f"{label} runs for over {MAX_UNBROKEN >> 20} MiB without a space")
    if rest:
        yield rest


def _last(backwards: "regex.Pattern[bytes]", chunk: bytes, start: int = 0) -> int:
    found = backwards.search(chunk, start)
    return found.end() if found else 0


def gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Small pieces joined into blocks."""
    waiting, size = [], 0
    for piece in pieces:
        waiting.append(piece)
        if (size := size + len(piece)) >= BLOCK // 2:
            yield b"".join(waiting)
            waiting, size = [], 0
    if size:
        yield b"".join(waiting)
