"""One spelling for what is typed in several ways: compatibility forms, invisible marks, apostrophes and case."""

import unicodedata

import regex

DOTLESS_I = ("tr", "tur", "az", "aze")  # languages in which I and ı, and İ and i, are the pairs
_POINTED = ("yi", "yid")  # whose Hebrew points are part of the spelling

# Soft hyphens, direction marks and byte-order marks; the joiners that Persian, Indic words and emoji need stay.
_INVISIBLE = regex.compile(r"[\p{Cf}--[\u200b\u200c\u200d]]", regex.V1)
_PLAIN = {"\u2019": "'", "\u2010": "-", "\u200b": " "}

# The marks are tried first, and what stands around them only then, since that is several times faster.
_APOSTROPHE = regex.compile(r"[\u00b4\u02bb\u02bc\u2018\u2032](?<=[\p{L}\p{M}].)(?=\p{L})")
_TATWEEL_AND_VOWELS = r"\u0640\u064b-\u0652\u0670"
_SELECTORS = r"\ufe00-\ufe0f\U000e0100-\U000e01ef"
_OPTIONAL = regex.compile(f"[{_TATWEEL_AND_VOWELS}{_SELECTORS}]")
_HEBREW_POINTS = regex.compile(r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]")
_STRESS = regex.compile(r"[\u0300\u0301](?<=\p{Cyrillic}.)")
_STRAY_JOINER = regex.compile(r"\u200c(?:(?![\p{L}\p{M}])|(?<![\p{L}\p{M}]\u200c+))")
# NFKC would make "Windows™" a word, and takes apart the Thai and Lao vowel am.
_BEFORE_NFKC = {"\u2122": "\u00ae", "\u05f3": "'", "\u05f4": '"'}
_AFTER_NFKC = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


def compatible(text: str) -> str:
    """Unicode's NFKC form, without what cannot be seen."""
    return _replaced(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)), _PLAIN)


def unmarked(text: str, language: str) -> str:
    """The compatible form, without the marks that do not change a word."""
    text = _APOSTROPHE.sub("'", _replaced(text, _BEFORE_NFKC))
    text = _OPTIONAL.sub("", _STRESS.sub("", _replaced(compatible(text), _AFTER_NFKC)))
    return _STRAY_JOINER.sub("", text if language in _POINTED else _HEBREW_POINTS.sub("", text))


def lower(text: str, language: str = "") -> str:
    """Python's own lower case would leave a stray dot above the i of İ."""
    return (text.replace("I", "\u0131") if language in DOTLESS_I else text).replace("\u0130", "i").lower()


def _replaced(text: str, replacements: dict[str, str]) -> str:
    for odd, plain in replacements.items():
        text = text.replace(odd, plain)
    return text
