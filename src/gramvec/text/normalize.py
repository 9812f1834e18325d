"""Normalising: what counts as a word."""

import re
from collections.abc import Iterator

from gramvec.modes import RELEASED_WORDS, UNICODE_MODES, Normalization, mode_and_language
from gramvec.text.boundaries import unicode_words
from gramvec.text.folding import lower, unmarked
from gramvec.text.letters import runs_of_letters
from gramvec.text.unspaced import spaced, spaced_block

BREAK = ""  # stands for punctuation, which no phrase crosses
TOKEN_SPACE = "\x1f"  # stands for a space inside a token, while spaces part tokens

_ASCII_SPACE = re.compile(r"[ \t-\r]+")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_MOSTLY = 0.99
_STRETCH = 2**15  # characters
_STRETCH_END = re.compile(r"[ \t-\r\u3001\u3002\uff0c]")


def words_and_breaks(text: str, mode: Normalization) -> list[str]:
    """The words of a text, with BREAK wherever punctuation stands."""
    if text.isascii() or not mode.startswith(UNICODE_MODES):
        return words_of_pieces(text, mode)
    text = spaced(text)
    if len(text.encode("ascii", "ignore")) < _MOSTLY * len(text):
        return words_of_pieces(text, mode)
    found, done = [], 0
    while odd := _BEYOND_ASCII.search(text, done):  # only the pieces that need it take the slow path
        first = max(done, text.rfind(" ", done, odd.start()) + 1)
        last = text.find(" ", odd.end()) + 1 or len(text)
        found += words_of_pieces(text[done:first], mode) + words_of_pieces(text[first:last], mode)
        done = last
    return found + words_of_pieces(text[done:], mode)


def as_pieces(block: bytes, mode: Normalization) -> bytes:
    """UTF-8 text in which each piece between spaces has the same words wherever it stands."""
    return spaced_block(block) if mode.startswith(UNICODE_MODES) else block


def words_of_pieces(text: str, mode: Normalization, line_ends: bool = False) -> list[str]:
    """The words and breaks of text that `as_pieces` gave.

    With `line_ends`, each is listed too, so that one call serves many short texts; `none` has no use for that.
    """
    mode, language = mode_and_language(mode)
    if mode == "none":
        return [token for token in _ASCII_SPACE.split(text) if token]
    if mode not in UNICODE_MODES:
        return runs_of_letters(text, mode == RELEASED_WORDS, line_ends)
    if not text.isascii():
        text = unmarked(text, language)
    return unicode_words(text if mode == "cased" else lower(text, language), language, line_ends)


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
    while len(text) - start > _STRETCH and (gap := _STRETCH_END.search(text, start + _STRETCH)):
        yield words_and_breaks(text[start : gap.end()], mode), False
        start = gap.end()
    yield words_and_breaks(text[start:], mode), True
