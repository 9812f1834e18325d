"""The text of an HTML page."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from gramvec.corpus.blocks import BLOCK
from gramvec.corpus.markup import INLINE
from gramvec.errors import GramvecError

MAX_DEPTH = 10_000  # the parser searches all open elements for each stray closing tag
_UNSEEN = ("script", "style", "template", "svg")
_PARTING = ("br", "img", "cite", "q", "time", "kbd", "var", "del", "ins")  # words, but not blocks
_NEVER_IN_SVG = re.compile(r"p|div|h\d|[uod]l|li|table|blockquote|pre|br|b|i|em|span")  # these end one, as in browsers
_BLOCK_ENDS = (b"</p>", b"</div>", b"</tr>", b"</li>")
_NO_TAG = re.compile(rb"""<(?=[a-zA-Z][^<>"'=]*+<)""")  # as in "if a<b then", which would swallow what follows


class _Page:
    """Collects the text that a browser would show, with a line for each block."""

    def __init__(self, label: str) -> None:
        self.label, self.depth = label, 0
        self.pieces: list[str] = []
        self.hidden_by: tuple[str, int] | None = None

    def start(self, tag: str, attributes: object) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise GramvecError(f"{self.label} has over {MAX_DEPTH:,} elements open at once, which is the limit")
        if not self.hidden_by and tag in _UNSEEN:
            self.hidden_by = tag, self.depth
        elif self.hidden_by and self.hidden_by[0] == "svg" and _NEVER_IN_SVG.fullmatch(tag):
            self.hidden_by = None
        self._part(tag)

    def end(self, tag: str) -> None:
        if self.hidden_by == (tag, self.depth):
            self.hidden_by = None
        self.depth -= 1
        self._part(tag)

    def data(self, text: str) -> None:
        if not self.hidden_by:
            self.pieces.append(text.replace("\n", " ").replace("\r", " "))

    def close(self) -> bytes:
        text, self.pieces = "".join(self.pieces), []
        return text.encode()

    def _part(self, tag: str) -> None:
        if tag not in INLINE:
            self.pieces.append(" " if tag in _PARTING else "\n")


def page_text(chunks: Iterable[bytes], label: str) -> Iterator[bytes]:
    """In pieces of any length."""
    page = _Page(label)
    parser = _parser(page)
    for chunk in chunks:
        text = _NO_TAG.sub(b"&lt;", chunk)
        cut = max(map(text.rfind, _BLOCK_ENDS)) if len(text) > BLOCK // 2 else -1
        if cut >= 0:
            parser.feed(text[:cut])
            depth, end = page.depth, text.index(b">", cut) + 1
            parser.feed(text[cut:end])
            text = text[end:]
            # A parser keeps all that it was fed. The tag has closed an element, so a new one can go on from here.
            if page.depth < depth and not page.hidden_by:
                yield parser.close()
                parser = _parser(page := _Page(label))
        parser.feed(text)
        yield page.close()
    yield parser.close()


def _parser(page: _Page) -> etree.HTMLParser:
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(b"<html>")  # an empty file would be an error
    return parser
