"""The documents of files that are not tables: plain text, articles, pages, subtitles and annotated text."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from gramvec.corpus.blocks import BLOCK, whole_blocks
from gramvec.corpus.opened import Found, Opened
from gramvec.corpus.wrapping import SAMPLE, Wrapping, wrapping_of
from gramvec.errors import GramvecError
from gramvec.progress import log

_WESTBURY_END = b"---END.OF.DOCUMENT---"
_ARTICLE_TAG = re.compile(rb'(?:\s*+<(?!doc |text ).*)*+\s*+(<(?:doc|text) .*">)$', re.MULTILINE)
_ATTRIBUTE = re.compile(r'([\w:-]+)="(.*?)"(?=\s+[\w:-]+=|\s*>\s*$)')
_VERTICAL_TAG = re.compile(rb"^<(/?\w+)(?:[ /][^\n]*)?>[ \t]*$\n?", re.MULTILINE)
_CUE = re.compile(  # of SubRip and WebVTT, or of SubStation Alpha
    rb"^ *[\d:,.]+ *--> *\d.*\n((?:(?!(?:\d+ *\n)?[\d:,.]+ *-->)[ \t]*\S.*\n?)*)|^Dialogue:(?:[^,\n]*,){9}(.*)",
    re.MULTILINE,
)
_CUE_CODE = re.compile(rb"\{\\[^{}]*\}|<[/a-zA-Z\d][^<>]*>")
_SENTENCE_END = re.compile(rb"""(?<!\.\.)[.!?]["')]*\s*\Z""")


def prose_documents(file: Opened) -> tuple[str, Iterator[Found]]:
    """Whether the documents are articles or the whole file, and the documents."""
    unit, chunks = file.reading.unit, file.chunks()
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if file.kind == "wiki" or (file.kind == "text" and _WESTBURY_END in first):  # these have a paragraph a line
        articles = _articles(whole_blocks(chunks), b"</doc>" if file.kind == "wiki" else _WESTBURY_END, file)
        return "article", ((cells, _in_units(text, unit)) for cells, text in articles)
    if file.kind == "vertical":
        articles = _articles(whole_blocks(chunks), b"</doc>" if b"<doc " in first[:SAMPLE] else b"</text>", file)
        return "article", ((cells, _in_units(map(_horizontal, text), unit)) for cells, text in articles)
    if file.kind == "html":
        from gramvec.corpus.webpages import page_text  # lxml is slow to import

        text = whole_blocks(page_text(chunks, file.label))
    elif file.kind == "subtitles":
        text = _spoken(chunks, file)
    elif file.kind == "conllu":
        text = _sentences(whole_blocks(chunks), file.label)
    elif unit != "line" and file.kind != "lines" and (wrapping := wrapping_of(first) if unit == "auto" else Wrapping()):
        if unit == "auto" and len(first) > SAMPLE:
            log.info("%s is hard-wrapped, so its paragraphs are the units", file.label)
        text = map(wrapping.undo, whole_blocks(chunks, paragraphs=True))
    else:
        text = whole_blocks(chunks)
    return "file", iter([({}, text if file.kind == "lines" else _in_units(text, unit))])


def _in_units(text: Iterable[bytes], unit: str) -> Iterable[bytes]:
    return (block.replace(b"\n", b" ") for block in text) if unit == "file" else text


def _articles(blocks: Iterable[bytes], end: bytes, file: Opened) -> Iterator[tuple[dict[str, str], Iterable[bytes]]]:
    """An article's columns are the attributes of its opening tag."""

    def numbered() -> Iterator[tuple[int, bytes]]:
        number = 0
        for block in blocks:
            for number, piece in enumerate(_split(block, end), number):  # noqa: B020
                if piece and not piece.isspace():
                    yield number, piece

    for _, group in groupby(numbered(), itemgetter(0)):
        first = next(pieces := map(itemgetter(1), group))
        cells = {}
        if tag := _ARTICLE_TAG.match(first):
            first = first[tag.end() :]
            if file.columns:
                cells = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(tag[1].decode())}
        yield cells, chain([first], pieces)


def _split(block: bytes, end: bytes) -> Iterator[bytes]:
    """Like `block.split(end)`, but several times faster, as a search for one rare byte is."""
    start, place = 0, -1
    while (place := block.find(end[0], place + 1)) >= 0:
        if place >= start and block.startswith(end, place):
            yield block[start:place]
            start = place + len(end)
    yield block[start:]


def _horizontal(block: bytes) -> bytes:
    """Running text from a token a line, as UKWaC has it. A unit is a sentence."""
    block = _VERTICAL_TAG.sub(lambda tag: b"\r" if tag[1] in (b"/text", b"/p", b"/s") else b"", block)
    return re.sub(rb"\t[^\n]*", b"", block).replace(b"\n", b" ").replace(b"\r", b"\n")


def _spoken(chunks: Iterator[bytes], file: Opened) -> Iterator[bytes]:
    """A sentence often runs over several cues, so a unit ends only with a cue that ends one."""
    text = b"".join(islice(chunks, file.longest_row // BLOCK + 1))
    if next(chunks, None):
        raise file.row_too_long()
    if not (cues := _CUE.findall(text)) and len(text.split()) > 50:
        raise GramvecError(f"{file.label} has no timed lines, as subtitles do; set `format`")
    for cue in map(b"".join, cues):
        cue = re.sub(rb"\n|\\[Nnh]", b" ", _CUE_CODE.sub(b"", cue))
        yield cue + (b"\n" if _SENTENCE_END.search(cue) else b" ")


def _sentences(blocks: Iterable[bytes], label: str) -> Iterator[bytes]:
    """The text as it was written: `don't` in place of its two rows, and no rows for elided words."""
    covered = 0  # the last row that a token of several rows stands for
    for block in blocks:
        pieces = []
        for line in block.splitlines():
            if not line.strip():
                pieces.append(b"\n")
                covered = 0
            elif not line.startswith(b"#"):
                cells = line.split(b"\t")
                if len(cells) != 10 or not (last := re.split(rb"[-.]", cells[0])[-1]).isdigit():
                    raise GramvecError(f"{label}: {line.decode()[:40]!r} is not a row of CoNLL-U, with ten columns")
                if b"." not in cells[0] and int(last) > covered:
                    pieces.append(cells[1] if b"SpaceAfter=No" in cells[9] else cells[1] + b" ")
                    covered = int(last) if b"-" in cells[0] else 0
        yield b"".join(pieces)
