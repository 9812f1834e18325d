"""Taking tags, entities and URLs out of text."""

import html
import re
from collections.abc import Callable
from functools import cache
from html.entities import html5

# These sit inside words as well as between them.
INLINE = {"a", "abbr", "b", "big", "code", "em", "font", "i", "mark", "small", "span", "strong", "sub", "sup", "u"}
_INLINE_BYTES = frozenset(name.encode() for name in INLINE)

# A tag has a name and nothing else, or starts with a name=value attribute; so "a <b and c> d" is not one.
_TAG = re.compile(
    rb'<doc id="[^\n]{0,2000}?">'
    rb"|<!--(?:(?!<!--)[^\r]){0,2000}?-->|<[?!][a-z][^<>\n]{0,500}>|<!\[CDATA\["
    rb"|<(script|style)\b[^<>\n]{0,500}>[^<\r]{0,20000}</\1>"
    rb"|</?([a-z][\w:-]{0,40}+)(?:[ \t\n]++[\w:-]{1,40}+ ?=[^<>\n]{0,1000}+)?[ \t]*+/?>",
    re.IGNORECASE,
)
_BARE_TAG = re.compile(rb"<[\w:-]+ *>")
_ENTITY = re.compile(rb"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,31};)")
_TERMINAL_CODE = re.compile(rb"\x1b\[[0-9;]*[a-zA-Z]")
_URL_REST = re.compile(rb"(?<=[a-zA-Z]:)//(?:[!#-;=?-~]*[\w/=])?")
_SCHEME = re.compile(rb"(?:https?|ftps?|file):\Z", re.IGNORECASE)
# WikiExtractor's stand-ins for mathematics and code, and switches such as __NOTOC__.
_WIKI_DEBRIS = re.compile(rb"(?<=(formula))_\d+|(?<=(codice))_\d+|__[A-Z]+__")
_WIKI_FILE = re.compile(rb"\[\[\w{1,30}:[^\[\]\n]{0,500}")  # left by a page with unmatched brackets
_WIKI_TEMPLATE = re.compile(rb"\{\{[^{}\n]{0,500}")

Edit = Callable[[re.Match[bytes]], tuple[int, bytes]]  # where the cut starts, and what fills it


def strip_markup(text: bytes, wiki: bool = False, tagged: bool = False) -> bytes:
    """Entities are resolved first, since extractors escape the tags that they leave behind.

    Unless the text is known to be `tagged`, a name alone is a tag only if HTML has it: `List<String>` is text.
    """
    text = _edit(text, b"\x1b", _TERMINAL_CODE, lambda code: (code.start(), b""))
    text = _edit(text, b"&", _ENTITY, _character)
    text = _edit(text, b"<", _TAG, _without_tag if wiki or tagged else _without_html_tag)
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


def _without_tag(tag: re.Match[bytes]) -> tuple[int, bytes]:
    return tag.start(), b"" if (tag[2] or b"").lower() in _INLINE_BYTES else b" "


@cache
def _html_tags() -> frozenset[bytes]:
    from lxml.html import defs  # slow to import, and most text has no tags

    return frozenset(f"<{case(name)}>".encode() for name in defs.tags for case in (str.lower, str.upper))


def _without_html_tag(tag: re.Match[bytes]) -> tuple[int, bytes]:
    return (tag.start(), tag[0]) if _BARE_TAG.fullmatch(tag[0]) and tag[0] not in _html_tags() else _without_tag(tag)


def _character(entity: re.Match[bytes]) -> tuple[int, bytes]:
    name = entity[1].decode()
    character = html.unescape(f"&{name}") if name[0] == "#" else html5.get(name, f"&{name}")
    return entity.start(), b" " if character.isspace() else character.encode()


def _without_url(rest: re.Match[bytes]) -> tuple[int, bytes]:
    scheme = _SCHEME.search(rest.string, max(0, rest.start() - 6), rest.start())
    return (scheme.start(), b" ") if scheme else (rest.start(), rest[0])


def _without_stand_in(debris: re.Match[bytes]) -> tuple[int, bytes]:
    return debris.start() - len(debris[1] or debris[2] or b""), b" "
