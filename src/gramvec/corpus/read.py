"""Any corpus file as clean text with one unit a line."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import regex

from gramvec.corpus.archives import archive_kind, entries
from gramvec.corpus.blocks import gathered, utf8_chunks, whole_blocks
from gramvec.corpus.kinds import Kind, check_encoding, is_hidden, kind_of, listed
from gramvec.corpus.markup import page_text, strip_markup, strip_urls
from gramvec.corpus.tables import table_texts
from gramvec.corpus.wrapping import SAMPLE, Wrapping, units_of, wrapping_of
from gramvec.errors import GramvecError
from gramvec.progress import log
from gramvec.settings import Reading

_WESTBURY_END = b"---END.OF.DOCUMENT---"
_DOCUMENT_END = b"\x1e"  # stands for one while lines are joined
_WIKI_RECORD = re.compile(rb'\s*\{"id": "\d+", (?:"revid": "\d*", )?"url": ')
_VERTICAL_TAG = re.compile(rb"^<(/?\w+)(?:[ /][^\n]*)?>$\n?", re.MULTILINE)
_VERTICAL_REST = re.compile(rb"\t[^\n]*")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]+")


def read_text(files: list[Path], reading: Reading, raw: bool = False) -> Iterator[bytes]:
    """Cased, valid UTF-8 with punctuation and without markup, in blocks of a few MB.

    A newline ends each unit, and some units are blank. A block ends with a unit or, inside a huge one, at a space.
    With `raw`, what looks like markup stays in plain text and tables.
    """
    check_encoding(reading.encoding)
    return gathered(block for path in files for block in _file_blocks(path, reading, raw))


def _file_blocks(path: Path, reading: Reading, raw: bool) -> Iterator[bytes]:
    skipped = []
    for name, stream in entries(path):
        label, head = f"{path}: {name}" if name else str(path), stream.peek()
        kind = "binary" if archive_kind(head) else kind_of(name or path.name, head, reading.encoding)
        if name and (kind == "binary" or is_hidden(name)):
            skipped.append(name)
        elif kind == "parquet" and not name and path.suffix.lower() in (".parquet", ".pq"):
            with path.open("rb") as file:  # its index is at the end
                yield from _ended(_blocks(kind, file, label, reading, raw), label)
        else:
            yield from _ended(_blocks(kind, stream, label, reading, raw), label)
    if skipped:
        log.warning("Skipped in %s: %s (hidden, or not text)", path, listed(skipped))


def _ended(blocks: Iterator[bytes], label: str) -> Iterator[bytes]:
    last = b""
    for block in filter(None, blocks):
        if not last:
            _check_spaces(block, label)
        yield (last := block.replace(b"\0", b" ") if b"\0" in block else block)
    if last and not last.endswith(b"\n"):
        yield b"\n"


def _blocks(kind: Kind, stream: io.BufferedReader, label: str, reading: Reading, raw: bool) -> Iterator[bytes]:
    if kind == "binary":
        raise GramvecError(f"{label} is not a text file; convert it to plain text, or give its encoding")
    if kind == "dump":
        raise GramvecError(f"{label} is a MediaWiki dump; give it as a file of its own, so that it is extracted")
    if kind in ("csv", "json", "parquet"):
        return _table_blocks(kind, stream, label, reading, raw)
    chunks = utf8_chunks(stream, label, "utf-8" if kind == "lines" else reading.encoding)
    if kind == "lines":
        return (block if raw else strip_markup(block) for block in whole_blocks(chunks, label))
    if kind == "html":
        lines = map(strip_urls, whole_blocks(page_text(whole_blocks(chunks, label)), label))
        return (block.replace(b"\n", b" ") for block in lines) if reading.unit == "file" else lines
    if kind == "vertical":
        return (strip_markup(_horizontal(block, reading.unit)) for block in whole_blocks(chunks, label))
    return _text_blocks(chunks, label, reading.unit, wiki=kind == "doc", raw=raw and kind != "doc")


def _text_blocks(chunks: Iterator[bytes], label: str, unit: str, wiki: bool, raw: bool) -> Iterator[bytes]:
    first = next(chunks, b"")
    end = b"</doc>" if wiki else _WESTBURY_END if _WESTBURY_END in first else None
    wrapping = None
    if not end and unit != "line":  # extracted articles have a paragraph a line
        wrapping = wrapping_of(first) if unit == "auto" else Wrapping()
        if wrapping and unit == "auto" and len(first) > SAMPLE:
            log.info("%s is hard-wrapped, so its paragraphs are the units", label)
    for block in whole_blocks(chain([first], chunks), label, paragraphs=bool(wrapping)):
        if wrapping:
            block = wrapping.undo(block)
        if unit == "file":
            block = block.replace(b"\n", b" ")
        if end and (unit == "file" or not wiki):
            block = block.replace(end, b"\n")
        yield block if raw else strip_markup(block, wiki)


def _table_blocks(kind: Kind, stream: io.BufferedReader, label: str, reading: Reading, raw: bool) -> Iterator[bytes]:
    wiki = bool(_WIKI_RECORD.match(stream.peek()))
    unit = "line" if wiki and reading.unit != "file" else reading.unit
    # JSON can spell half of a surrogate pair, which UTF-8 cannot hold.
    rows = (units_of(text.encode(errors="replace"), unit) for text in table_texts(kind, stream, label, reading))
    return (block if raw and not wiki else strip_markup(block, wiki) for block in gathered(rows))


def _horizontal(block: bytes, unit: str) -> bytes:
    """Running text from a token a line, as UKWaC has it. A unit is a sentence, or else a whole text."""
    ends = (b"/text", b"/doc") if unit == "file" else (b"/text", b"/doc", b"/p", b"/s")
    block = _VERTICAL_TAG.sub(lambda tag: _DOCUMENT_END if tag[1] in ends else b"", block)
    return _VERTICAL_REST.sub(b"", block).replace(b"\n", b" ").replace(_DOCUMENT_END, b"\n")


def _check_spaces(block: bytes, label: str) -> None:
    if (sample := block[:SAMPLE]).isascii():
        return
    tokens = (text := sample.decode(errors="ignore")).split()
    unspaced = sum(map(len, _UNSPACED.findall(text)))
    if unspaced > max(30, 8 * len(tokens), sum(map(len, tokens)) // 2):
        raise GramvecError(f"{label} is in a language written without spaces; segment it into words first")
