"""Normalising: what counts as a word."""

import unicodedata
from functools import cache

import regex

from gramvec.settings import Normalization

BREAK = ""  # stands for punctuation, which no phrase crosses

# Soft hyphens, direction marks and byte-order marks; the joiners that Persian and Indic words need stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200b\u200c\u200d]]", regex.V1)
_PLAIN = {"\u2019": "'", "\u2010": "-", "\u200b": " ", "\u0130": "i"}  # the last would keep a stray dot in lower case
_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
_ALPHANUMERIC = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
# A word, else a mark that only parts words (as in "don't" under `letters`), else punctuation.
_WORDS = {
    "letters": rf"({_LETTERS})(?:['-](?=\p{{L}}))?|[^\s\p{{L}}]+",
    "words": rf"({_ALPHANUMERIC}(?:(?:-|'(?!s(?![\p{{L}}\p{{N}}]))|(?<=\d)[.,](?=\d)){_ALPHANUMERIC})*)"
    rf"(?:'s(?![\p{{L}}\p{{N}}]))?|[^\s\p{{L}}\p{{N}}]+",
}
_ASCII_SPACE = regex.compile(r"[ \t-\r]+")


@cache
def _pattern(mode: Normalization, line_ends: bool) -> "regex.Pattern[str]":
    return regex.compile(rf"(?|(\n)|{_WORDS[mode]})" if line_ends else _WORDS[mode])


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
    return _pattern(mode, line_ends).findall(text.lower())


def words(text: str, mode: Normalization) -> list[str]:
    """The words of a text."""
    return [word for word in words_and_breaks(text, mode) if word]


def phrase_pattern(text: str, mode: Normalization) -> tuple[str, ...]:
    """The words of a phrase, with one BREAK wherever punctuation stands between two of them."""
    found = words_and_breaks(text, mode)
    pattern = [word for before, word in zip([BREAK, *found], found, strict=False) if word or before]
    return tuple(pattern[:-1] if pattern[-1:] == [BREAK] else pattern)
