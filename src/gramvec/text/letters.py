"""Words as runs of letters, which is how the papers have them. Models of release 0.1 also allowed digits."""

import re
from functools import cache
from typing import Any

import regex

from gramvec.text.folding import compatible, lower


@cache
def _pattern(with_digits: bool, line_ends: bool, is_ascii: bool) -> Any:
    """A word, else a mark that only parts words (as in "don't"), else punctuation.

    Most text is ASCII, for which Python's own engine is twice as fast.
    """
    letter, digit, joining = ("a-z", "0-9", "") if is_ascii else (r"\p{L}", r"\p{N}", r"\p{M}\u200c\u200d")
    own = letter + digit * with_digits
    word, ending = f"[{own}][{own}{joining}]*+", rf"['-](?=[{own}])"
    if with_digits:
        ending = rf"'s(?![{own}])"
        word = rf"{word}(?:(?:-|(?!{ending})'|(?<=\d)[.,](?=\d)){word})*"
    first, unless = (r"\n|", r"(?<!\n)") if line_ends else ("", "")
    pattern = rf"({first}{word})(?:{unless}{ending})?|[^\s{own}]+"
    return re.compile(pattern, re.ASCII) if is_ascii else regex.compile(pattern)


def runs_of_letters(text: str, with_digits: bool, line_ends: bool) -> list[str]:
    """The words in lower case, with "" for punctuation."""
    text = lower(text if text.isascii() else compatible(text))
    return _pattern(with_digits, line_ends, text.isascii()).findall(text)
