"""Taking tags, entities and URLs out of text."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5
from html.parser import HTMLParser

# These sit inside words as well as between them.
_INLINE = {"a", "abbr", "b", "big", "code", "em", "font", "i", "mark", "small", "span", "strong", "sub", "sup", "u"}
_INLINE_BYTES = frozenset(name.encode() for name in _INLINE)
_UNSEEN = frozenset(("script", "style", "template", "svg"))

# A tag has a name and nothing else, or starts with a name=value attribute; so "a <b and c> d" is not one.
_TAG = re.compile(
    rb'<doc id="[^\n]{0,2000}?">'
    rb"|<!--(?:(?!<!--).){0,2000}?-->|<[?!][a-z][^<>\n]{0,500}>|<!\[CDATA\["
    rb"|<(script|style)\b[^<>\n]{0,500}>[^<]{0,20000}</\1>"
    rb"|</?([a-z][\w:-]{0,40}+)(?:\s++[\w:-]{1,40}+ ?=[^<>\n]{0,1000}+)?[ \t]*+/?>",
    re.IGNORECASE | re.DOTALL,
)
_ENTITY = re.compile(rb"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,31};)")
_TERMINAL_CODE = re.compile(rb"\x1b\[[0-9;]*[a-zA-Z]")
_URL_REST = re.compile(rb"(?<=[a-zA-Z]:)//(?:[!#-;=?-~]*[\w/=])?")
_SCHEME = re.compile(rb"(?:https?|ftps?|file):\Z", re.IGNORECASE)
# WikiExtractor's stand-ins for mathematics and code, and switches such as __NOTOC__.
_WIKI_DEBRIS = re.compile(rb"(?:(?<=formula)|(?<=codice))_\d+|__[A-Z]+__")
_WIKI_FILE = re.compile(rb"\[\[\w{1,30}:[^\[\]\n]{0,500}")  # left by a page with unmatched brackets
_WIKI_TEMPLATE = re.compile(rb"\{\{[^{}\n]{0,500}")

Edit = Callable[[re.Match[bytes]], tuple[int, bytes]]  # where the cut starts, and what fills it


def strip_markup(text: bytes, wiki: bool = False) -> bytes:
    """Entities are resolved first, since extractors escape the tags that they leave behind."""
    text = _edit(text, b"\x1b", _TERMINAL_CODE, lambda code: (code.start(), b""))
    text = _edit(text, b"&", _ENTITY, _character)
    text = _edit(text, b"<", _TAG, lambda tag: (tag.start(), b"" if (tag[2] or b"").lower() in _INLINE_BYTES else b" "))
    if wiki:
        text = _edit(text, b"_", _WIKI_DEBRIS, _without_stand_in)
        for mark, pattern in (b"[", _WIKI_FILE), (b"{", _WIKI_TEMPLATE):
            text = _edit(text, mark, pattern, lambda debris: (debris.start(), b" "))
    return strip_urls(text)


def strip_urls(text: bytes) -> bytes:
    return _edit(text, b"/", _URL_REST, _without_url)


def _edit(text: bytes, mark: bytes, pattern: re.Pattern[bytes], edit: Edit) -> bytes:
    """Like `pattern.sub` for matches that start at a rare byte, which `find` reaches many times sooner."""
    pieces: list[bytes | memoryview] = []
    view, done, place = memoryview(text), 0, text.find(mark)
    while place >= 0:
        if match := pattern.match(text, place):
            start, filling = edit(match)
            pieces += view[done:start], filling
            done = match.end()
        place = text.find(mark, max(done, place + 1))
    return b"".join([*pieces, view[done:]]) if pieces else text


def _character(entity: re.Match[bytes]) -> tuple[int, bytes]:
    name = entity[1].decode()
    character = html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")
    return entity.start(), b" " if character.isspace() else character.encode()


def _without_url(rest: re.Match[bytes]) -> tuple[int, bytes]:
    scheme = _SCHEME.search(rest.string, max(0, rest.start() - 6), rest.start())
    return (scheme.start(), b" ") if scheme else (rest.start(), rest[0])


def _without_stand_in(debris: re.Match[bytes]) -> tuple[int, bytes]:
    word = (
        b""
        if debris[0].startswith(b"__")
        else b"formula"
        if debris.string.endswith(b"a", 0, debris.start())
        else b"codice"
    )
    return debris.start() - len(word), b" "


class _Page(HTMLParser):
    """Collects the text that a browser would show, with a line for each block."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.hidden_by: str | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self.hidden_by = self.hidden_by or tag
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hidden_by:
            self.hidden_by = None
        self._part(tag)

    def handle_data(self, data: str) -> None:
        if not self.hidden_by:
            self.pieces.append(data.replace("\n", " ").replace("\r", " "))

    def parse_marked_section(self, start: int, report: int = 1) -> int:
        end = self.rawdata.find(">", start)  # a comment, as in browsers; some Pythons fail on `<![x`
        return end + 1 if end >= 0 else -1

    def _part(self, tag: str) -> None:
        if tag not in _INLINE:
            self.pieces.append(" " if tag in ("br", "img", "cite", "q", "time", "kbd", "var", "del", "ins") else "\n")

    def taken(self) -> bytes:
        text, self.pieces = "".join(self.pieces), []
        return text.encode()


def page_text(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The text of an HTML page, in pieces of any length."""
    page = _Page()
    for block in blocks:
        page.feed(block.decode())
        yield page.taken()
    page.close()
    yield page.taken()
