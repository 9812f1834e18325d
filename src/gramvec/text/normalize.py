"""Normalising: what counts as a word."""

import unicodedata

import regex

from gramvec.settings import Normalization

BREAK = ""  # stands for punctuation, which no phrase crosses

# Soft hyphens, direction marks and byte-order marks; the joiners that Persian and Indic words need stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200b\u200c\u200d]]", regex.V1)
_PLAIN = str.maketrans("\u2019\u2010\u200b", "'- ")
_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*"
_ALPHANUMERIC = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"
# A word, else a mark that only parts words (as in "don't" under `letters`), else punctuation.
_PATTERNS = {
    "letters": regex.compile(rf"({_LETTERS})(?:['-](?=\p{{L}}))?|[^\s\p{{L}}]+"),
    "words": regex.compile(
        rf"({_ALPHANUMERIC}(?:(?:-|'(?!s(?![\p{{L}}\p{{N}}]))|(?<=\d)[.,](?=\d)){_ALPHANUMERIC})*)"
        rf"(?:'s(?![\p{{L}}\p{{N}}]))?|[^\s\p{{L}}\p{{N}}]+"
    ),
}
_ASCII_SPACE = regex.compile(r"[ \t-\r]+")


def words_and_breaks(text: str, mode: Normalization) -> list[str]:
    """The words of a text, with BREAK wherever punctuation stands."""
    if mode == "none":
        return [token for token in _ASCII_SPACE.split(text) if token]
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).translate(_PLAIN)
        text = text.replace("\u0130", "i")  # its lower case would keep a stray dot
    return _PATTERNS[mode].findall(text.lower())


def words(text: str, mode: Normalization) -> list[str]:
    """The words of a text."""
    return [word for word in words_and_breaks(text, mode) if word]


def phrase_pattern(text: str, mode: Normalization) -> tuple[str, ...]:
    """The words of a phrase, with one BREAK wherever punctuation stands between two of them."""
    found = words_and_breaks(text, mode)
    pattern = [word for before, word in zip([BREAK, *found], found, strict=False) if word or before]
    return tuple(pattern[:-1] if pattern[-1:] == [BREAK] else pattern)
