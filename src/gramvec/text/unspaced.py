"""Spaces between the words of scripts that are written without any, by ICU's dictionaries."""

import re
from collections.abc import Iterable

import numpy as np

_THAI_AND_LAO = r"\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u0edc-\u0edf"
_MYANMAR_AND_KHMER = r"\u1000-\u103f\u1050-\u108f\u1780-\u17d3"
_KANA = r"\u3041-\u309a\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_HAN = r"\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
UNSPACED = _THAI_AND_LAO + _MYANMAR_AND_KHMER + _KANA + _HAN
# The first two bytes of those letters in UTF-8, as ranges.
_FIRST_BYTES = (0xE0B8, 0xE0BC, 0xE180, 0xE183, 0xE19E, 0xE1A0, 0xE380, 0xEA00, 0xEFA4, 0xEFAC, 0xEFBD, 0xEFBF, 0xF0A0)

_RUN = re.compile(f"([{UNSPACED}]+)")
_TAG_START = re.compile(r"(?:^|\W)[#@]\Z")
# A line is already segmented if this share of its runs are parted by spaces alone, or by punctuation between spaces,
_SPACED_SHARE = 1 / 3
_SPACED_GAP = re.compile(r"[ \t](?:\W*[ \t])?|[_/|]\w+[ \t]")
# and the dictionary would not make more than this many words of a run.
_WORDS_A_RUN = 2


def icu_segments(text: str) -> Iterable[str]:
    """The text, cut at each of Unicode's word boundaries."""
    from icu4py.breakers import WordBreaker  # slow to import, and ASCII text does without

    return WordBreaker(text.encode(errors="replace").decode(), "root")  # ICU refuses half a surrogate pair


def spaced(text: str) -> str:
    """The text with spaces between the words of Chinese, Japanese, Thai and the like, in the lines that lack them."""
    if text.isascii() or not _RUN.search(text):
        return text
    return "\n".join(map(_spaced_line, text.split("\n")))


def spaced_block(block: bytes) -> bytes:
    """As `spaced`, for UTF-8. Only the lines that may need it are decoded, which in most corpora is next to none."""
    if block.isascii():
        return block
    data = np.frombuffer(block, np.uint8)
    places = np.flatnonzero(data[:-1] >= 0xE0)
    places = places[np.searchsorted(_FIRST_BYTES, data[places].astype(int) << 8 | data[places + 1], "right") % 2 == 1]
    parts: list[bytes | memoryview] = []
    done = 0
    while (next_place := places.searchsorted(done)) < len(places):
        first = max(done, block.rfind(b"\n", done, places[next_place]) + 1)
        last = block.find(b"\n", first) + 1 or len(block)
        parts += memoryview(block)[done:first], _spaced_line(block[first:last].decode()).encode()
        done = last
    return b"".join([*parts, memoryview(block)[done:]]) if parts else block


def _spaced_line(line: str) -> str:
    parts = _RUN.split(line)
    runs, others = parts[1::2], parts[::2]
    if not runs:
        return line
    words = " ".join(icu_segments("\n".join(runs)))
    if words.count(" ") + 1 - (len(runs) - 1) <= _WORDS_A_RUN * len(runs) and _has_spaces(others[1:-1]):
        return line
    parts[1::2] = f" {words} ".split("\n")
    if "#" in line or "@" in line:
        for at, before in enumerate(others[:-1]):
            if _TAG_START.search(before[-2:]) and (at == 0 or len(before) > 1):
                parts[2 * at + 1] = runs[at]
    return "".join(parts)


def _has_spaces(gaps: list[str]) -> bool:
    return bool(gaps) and sum(map(bool, map(_SPACED_GAP.fullmatch, gaps))) >= _SPACED_SHARE * len(gaps)
