"""Plain text from GCIDE's definitions and synonym lists, without markup, examples or notes on usage.

Texts are cleaned all at once, one a line, which is several times faster than one by one.
"""

import html
import re
from collections.abc import Iterable
from functools import cache

_ASIDES = re.compile(r"<(as|mark|fld|pos|pr|ety|note|usage|sd|rj|au|q|grk|source)>.*?</\1>|<ldquo/.*?<rdquo/")
_ENTITY = re.compile(r"<([\w?]+)/")
_TAG = re.compile(r"</?\w+(?: href=[^>\n]*)?>|>|\\'[0-9a-f]{2}")
_MARKED_LETTER = re.compile(r"(ae|oe|oo|[a-z])(?:um|mac|cr|circ?|ring|dot|sl|it|dd|til|lig)|(ae|oe)", re.IGNORECASE)
_HTML_NAMES = {"ntil": "ntilde", "cced": "ccedil"}
# Notes follow a dash; examples and references that have no tag of their own open with set words.
_NOTES = [
    re.compile(r"--.*"),
    re.compile(r'; (?:as,|").*'),
    re.compile(r"\. +(?:See|Cf\.|Compare|Called also|Also called|Contrasted|Opposed to|Opposite of|Used)\b.*"),
    re.compile(r"\[[^\]\n]*\]"),
]
_REFERENCE = re.compile(r"(?:see|same as)(?: also)? (.*)", re.IGNORECASE)
_NO_WORD = re.compile(r"(?:under|the note|note|illust|in the)\b", re.IGNORECASE)
_SYN = re.compile(r"^[ .-]*Syn\b[ .:-]*", re.MULTILINE)
_AFTER_SYNONYMS = re.compile(r"(?:(?<=[a-z]{3})\. |\. +(?:See|These)\b|--).*|\([^)\n]*\)")
_INFINITIVE = re.compile(r"^To (?=.)")
_LONGEST_SYNONYM = 4  # words; anything longer is commentary


@cache
def _letters(entity: str) -> str:
    """Webster's own marks, as in coöperate, are dropped; accents that English still writes are kept."""
    if entity in _HTML_NAMES or entity.endswith(("acute", "grave")):
        letter = html.unescape(f"&{_HTML_NAMES.get(entity, entity)};")
        return letter if len(letter) == 1 else entity[0]
    found = _MARKED_LETTER.fullmatch(entity)
    return found[1] or found[2] if found else " "


def _plain(texts: Iterable[str]) -> str:
    lines = "".join(text.replace("\n", " ") + "\n" for text in texts)
    return _TAG.sub("", _ENTITY.sub(lambda found: _letters(found[1]), _ASIDES.sub("", lines)))


def _tidy(lines: str) -> list[str]:
    return [" ".join(line.split()).strip(" ,;:.") for line in lines.split("\n")[:-1]]


def headwords(texts: Iterable[str]) -> list[str]:
    """Without marks of syllable and stress, and without the `To` of "To give up"."""
    return [_INFINITIVE.sub("", word) for word in _tidy(re.sub(r'[*"`|]', "", _plain(texts)))]


def definitions(texts: Iterable[str]) -> list[str]:
    lines = _plain(texts)
    for pattern in _NOTES:
        lines = pattern.sub("", lines)
    return _tidy(lines)


def referred_to(definition: str) -> str | None:
    """For "See Abnet", the word; "" where the reference is to no one word; None for a true definition."""
    found = _REFERENCE.match(definition)
    return found and ("" if _NO_WORD.match(found[1]) else found[1])


def synonyms(texts: Iterable[str]) -> list[list[str]]:
    lists = []
    for line in _tidy(_AFTER_SYNONYMS.sub("", _SYN.sub("", _plain(texts)))):
        items = [item.strip() for item in re.split("[;,]", line.removeprefix("See "))]
        items = [item[3:] if item.startswith(("To ", "to ")) else item for item in items]
        lists.append([item for item in items if item and item.count(" ") < _LONGEST_SYNONYM and item != "etc"])
    return lists
