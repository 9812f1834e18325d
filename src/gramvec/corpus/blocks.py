"""From a stream of bytes to blocks of UTF-8 that end where no word or tag is cut."""

import codecs
from collections.abc import Iterable, Iterator
from typing import IO

import regex

from gramvec.errors import GramvecError

BLOCK = 2**21
MAX_UNBROKEN = 2**22  # bytes without a space, as in Chinese, after which a block ends anyway
DOCUMENT_END = b"\r\n"  # the text itself has no other line end than \n

_BLANK_LINE = regex.compile(rb"(?r)\n[ \t]*\n")
_GAP = regex.compile(rb"(?r)(?<!<[a-zA-Z][^<>]{0,500})(?<=[^\s\xad-])\s(?=\S)")  # between words, outside tags
_SPACE = regex.compile(rb"(?r)\s|\xe3\x80\x82")  # or the full stop of Chinese and Japanese
_CHARACTER_START = regex.compile(rb"(?r)(?=[^\x80-\xbf])")


def utf8_chunks(stream: IO[bytes], label: str, encoding: str, errors: str = "strict") -> Iterator[bytes]:
    """The text in pieces of any length, valid as a whole, with \\n for line ends and no byte-order mark."""
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    unchanged = codecs.lookup(encoding).name == "utf-8" and errors == "strict"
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
    advice = "give its encoding, such as cp1252 or utf-16" + ", or set `encoding_errors`" * bool(place)
    return GramvecError(f"{label} is not {encoding} text{place}; {advice}")


def whole_blocks(chunks: Iterable[bytes], paragraphs: bool = False) -> Iterator[bytes]:
    """Blocks that end at a line's end (or a paragraph's) where there is one, else between words."""
    rest = b""
    for chunk in chunks:
        end = _last(_BLANK_LINE, chunk) if paragraphs else chunk.rfind(b"\n") + 1
        while chunk.endswith((b"-\n", b"\xad\n"), 0, end):  # a broken word
            end = chunk.rfind(b"\n", 0, end - 1) + 1
        end = end or _last(_GAP, chunk, max(0, len(chunk) - 2**12)) or _last(_SPACE, chunk)
        if not end and len(rest) > MAX_UNBROKEN:
            end = _last(_CHARACTER_START, chunk)
        if end:
            yield rest + memoryview(chunk)[:end]
            rest = b""
        rest += chunk[end:]
    if rest:
        yield rest


def slices(text: bytes) -> Iterator[bytes]:
    return (text[start : start + BLOCK] for start in range(0, len(text), BLOCK))


def _last(backwards: regex.Pattern[bytes], chunk: bytes, start: int = 0) -> int:
    found = backwards.search(chunk, start)
    return found.end() if found else 0


def gathered(pieces: Iterable[bytes], share: float = 0.5) -> Iterator[bytes]:
    """Small pieces joined until they make this share of a block."""
    waiting, size, enough = [], 0, int(share * BLOCK)
    for piece in pieces:
        waiting.append(piece)
        if (size := size + len(piece)) >= enough:
            yield b"".join(waiting)
            waiting, size = [], 0
    if size:
        yield b"".join(waiting)
