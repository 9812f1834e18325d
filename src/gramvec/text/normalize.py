"""Normalising: what counts as a word."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

from gramvec.modes import Normalization, mode_and_language

BREAK = ""  # stands for punctuation, which no phrase crosses
TOKEN_SPACE = "\x1f"  # stands for a space inside a token, while spaces part tokens

# Soft hyphens, direction marks and byte-order marks; the joiners that Persian and Indic words need stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200b\u200c\u200d]]", regex.V1)
_PLAIN = {"\u2019": "'", "\u2010": "-", "\u200b": " ", "\u0130": "i"}  # the last would keep a stray dot in lower case
_ASCII_SPACE = regex.compile(r"[ \t-\r]+")
_STRETCH = 2**15  # characters


@cache
def _pattern(mode: Normalization, line_ends: bool, is_ascii: bool) -> Any:
    """A word, else a mark that only parts words (as in "don't" under `letters`), else punctuation.

    Most text is ASCII, for which Python's own engine is twice as fast.
    """
    letter, digit, joining = ("a-zA-Z", "0-9", "") if is_ascii else (r"\p{L}", r"\p{N}", r"\p{M}\u200c\u200d")
    own = letter + digit * (mode == "words")
    word, ending = f"[{own}][{own}{joining}]*+", rf"['-](?=[{own}])"
    if mode == "words":
        ending = rf"'s(?![{own}])"
        word = rf"{word}(?:(?:-|(?!{ending})'|(?<=\d)[.,](?=\d)){word})*"
    first, unless = (r"\n|", r"(?<!\n)") if line_ends else ("", "")
    pattern = rf"({first}{word})(?:{unless}{ending})?|[^\s{own}]+"
    return re.compile(pattern, re.ASCII) if is_ascii else regex.compile(pattern)


def words_and_breaks(text: str, mode: Normalization, line_ends: bool = False) -> list[str]:
    """The words of a text, with BREAK wherever punctuation stands.

    With `line_ends`, each is listed too, so that one call serves many short texts; `none` has no use for that.
    """
    if mode == "none":
        return [token for token in _ASCII_SPACE.split(text) if token]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
    if (mode := mode_and_language(mode)[0]) == "cased":
        return _pattern("words", line_ends, text.isascii()).findall(text)
    return _pattern(mode, line_ends, text.isascii()).findall(text.lower())


def as_piece(token: str) -> str:
    """A token of a token list, spelled so that reading does not part it at its spaces."""
    return _ASCII_SPACE.sub(TOKEN_SPACE, token).strip(TOKEN_SPACE)


def words(text: str, mode: Normalization) -> list[str]:
    """The words of a text."""
    return [word for word in words_and_breaks(text, mode) if word]


def phrase_pattern(text: str, mode: Normalization) -> tuple[str, ...]:
    """The words of a phrase, with one BREAK wherever punctuation stands between two of them."""
    pattern = single_breaks(words_and_breaks(text, mode))
    return pattern[:-1] if pattern[-1:] == (BREAK,) else pattern


def single_breaks(found: list[str], before: str = BREAK) -> tuple[str, ...]:
    """Without each BREAK that follows another."""
    return tuple([word for previous, word in zip([before, *found], found, strict=False) if word or previous])


def batches_of_words(text: str, mode: Normalization) -> Iterator[tuple[list[str], bool]]:
    """The words and breaks of a long text, a stretch at a time, and whether that stretch is the last."""
    start = 0
    while len(text) - start > _STRETCH and (gap := _ASCII_SPACE.search(text, start + _STRETCH)):
        yield words_and_breaks(text[start : gap.end()], mode), False
        start = gap.end()
    yield words_and_breaks(text[start:], mode), True
