"""Words by Unicode's word boundaries (UAX #29), with the few changes that docs/reference/corpora.md lists.

ICU finds the boundaries. ASCII text, where the standard comes to one short pattern, does without it.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import regex

from gramvec.text.folding import DOTLESS_I
from gramvec.text.unspaced import UNSPACED, icu_segments

_EDGE = "\0"  # put at each of ICU's boundaries, so that one pattern can join what stands on both sides
_WITHIN_UNSPACED = rf"\0(?:(?<=[{UNSPACED}]\0)(?=[\w{UNSPACED}])|(?=[{UNSPACED}])(?<=\w\0))"
_EMOJI = r"[\p{Extended_Pictographic}\p{Regional_Indicator}]--[\u00a9\u00ae]"

ELIDING = ("", "fr", "fra", "it", "ita", "ca", "cat", "oc", "oci")
ELIDED = (
    *("c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"),
    *("un", "all", "coll", "dall", "dell", "nell", "sull", "gl", "agl", "dagl", "degl", "negl", "sugl"),
    *("quest", "quell", "nessun", "ciascun", "qualcun", "anch", "senz", "tutt", "cos", "com", "dov", "quand"),
    *("sott", "mezz", "sant", "bell", "buon", "grand", "nient", "poc", "vent", "trent", "quarant", "cent"),
)
AFTER_ELISION = "aeiouyhàáâäæèéêëìíîïòóôöœùúûü"


class _Script(NamedTuple):
    """The parts of the patterns that differ between ASCII and any text."""

    letter: str
    own: str  # what a word is made of
    word: str  # as the standard has it, less underscores and apostrophes at its ends
    edge: str
    emoji: str
    compile: Callable[[str], Any]


_ASCII = _Script(
    letter="[a-zA-Z]",
    own="[a-zA-Z0-9]",
    word=r"[a-zA-Z0-9]++(?:(?:[.:'](?<=[a-zA-Z].)(?=[a-zA-Z])|[.,;'](?<=\d.)(?=\d)|_+)[a-zA-Z0-9]++)*",
    edge="",
    emoji="",
    compile=lambda pattern: re.compile(pattern, re.ASCII),
)
_ANY = _Script(
    letter=r"\p{L}",
    own=r"[\p{L}\p{N}\p{M}]",
    word=r"[\p{L}\p{N}][^\0_']*+(?:[_']++[^\0_']++)*",
    edge=r"\0",
    emoji=_EMOJI,
    compile=lambda pattern: regex.compile(pattern, regex.V1),
)


@cache
def _words(script: _Script, line_ends: bool) -> Any:
    """A word, else punctuation."""
    letter, own, word, edge = script[:4]
    kinds = [
        *[rf"{own}++(?= )"] * (script is _ASCII),  # nearly every word, so it is tried first
        rf"{letter}(?:(?:\.{letter})+{edge}\.|{edge}#)(?!{edge}{own})",  # U.S. and C#
        rf"{word}(?:{edge}-{edge}{word})*(?:{edge}\+{edge}\+(?!{edge}(?:{letter}|\+)))?",  # covid-19 and C++
        rf"[#@](?<!{own}{edge}.){edge}(?={letter}){word}(?:{edge}-{edge}{word})*",
        *[rf"[{script.emoji}][^\0]*"] * bool(script.emoji),
        *[r"\n"] * line_ends,
    ]
    starts = rf"\s\0\p{{L}}\p{{N}}[{script.emoji}]" if edge else r"\sa-zA-Z0-9"
    return script.compile(rf"({'|'.join(kinds)})(?:{edge} )?|[^{starts}]")


@cache
def _apostrophes(script: _Script, language: str) -> Any:
    """What parts words at an apostrophe and is no word itself: John's, İzmir'de, l'eau."""
    own = f"(?-i:{script.own})"  # it holds both cases, and folding so large a set is slow to compile
    ending = f"{script.letter}+" if language in DOTLESS_I else "s"
    parting = [rf"(?:(?<={own}')|(?<={own}[.#]')|(?<=\+\+')){ending}(?!_*{own})"]
    if language in ELIDING:
        alike = ("|".join(group) for _, group in groupby(sorted(ELIDED, key=len), len))  # `re` looks back by length
        articles = "|".join(rf"(?<=(?<!{own})(?<!{own}[-_])(?:{group})')" for group in alike)
        parting.append(rf"(?=[{AFTER_ELISION}])(?:{articles})")
    return script.compile(rf"'(?i:{'|'.join(parting)})")


@cache
def _open_initials(script: _Script) -> Any:
    """The end of U.S without its last stop."""
    letter, own = script[:2]
    return script.compile(rf"\.{letter}(?<=(?<!{own}){letter}..)(?!\.|_*{own}|[':]{letter})")


def unicode_words(text: str, language: str, line_ends: bool, by_icu: bool = False) -> list[str]:
    """The words, with "" for punctuation. A run of an unspaced script stays whole; see `spaced`."""
    script = _ASCII if text.isascii() and not by_icu else _ANY
    if "'" in text:
        text = _apostrophes(script, language).sub(" ", text)
    if "." in text:
        text = _open_initials(script).sub(_with_stop, text)
    if script is _ASCII:
        return _words(script, line_ends).findall(text)
    marked = re.sub(_WITHIN_UNSPACED, "", _EDGE.join(icu_segments(text.replace(_EDGE, "\1"))))
    found = _words(script, line_ends).findall(marked)
    return " ".join(found).replace(_EDGE, "").split(" ") if found else []


def _with_stop(initials: re.Match[str]) -> str:
    return initials[0] + "."
