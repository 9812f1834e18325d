"""Splitting a text into a model's words and phrases, the same way every time."""

from collections.abc import Iterable, Sequence

from gramvec.settings import Normalization
from gramvec.text.normalize import phrase_pattern


class _Phrases:
    def __init__(self, patterns: Iterable[Sequence[str]]) -> None:
        self._patterns = set(map(tuple, patterns))
        self._longest: dict[str, int] = {}
        for pattern in self._patterns:
            self._longest[pattern[0]] = max(self._longest.get(pattern[0], 1), len(pattern))

    def join(self, words: tuple[str, ...]) -> tuple[str, ...]:
        joined, at = [], 0
        while at < len(words):
            length = min(self._longest.get(words[at], 1), len(words) - at)
            while length > 1 and words[at : at + length] not in self._patterns:
                length -= 1
            joined.append(" ".join(filter(None, words[at : at + length])))
            at += length
        return tuple(joined)


class Segmenter:
    """Joins the `kept` phrases, then the longest known phrase at each word, left to right. Unknown words stay."""

    def __init__(self, tokens: Iterable[str], mode: Normalization, kept: Iterable[Sequence[str]] = ()) -> None:
        self._mode = mode
        self._kept = _Phrases(kept)
        self._known = _Phrases(token.split(" ") for token in tokens if " " in token)

    def split(self, text: str) -> list[str]:
        return [token for token in self._known.join(self._kept.join(phrase_pattern(text, self._mode))) if token]
