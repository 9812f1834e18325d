"""Splitting a text into a model's words and phrases, the same way every time."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, pairwise

from gramvec.settings import Normalization
from gramvec.text.normalize import phrase_pattern


class _Phrases:
    def __init__(self, patterns: Iterable[Sequence[str]]) -> None:
        self._spellings = {tuple(pattern): " ".join(filter(None, pattern)) for pattern in patterns}
        by_length = sorted(self._spellings, key=len)
        self._longest = {pattern[:2]: len(pattern) for pattern in by_length}  # by the first two words

    def join(self, words: tuple[str, ...]) -> tuple[str, ...]:
        if not self._longest:
            return words
        joined: list[str] = []
        done = 0
        for at in compress(count(), map(self._longest.__contains__, pairwise(words))):
            for length in range(self._longest[words[at : at + 2]], 1, -1) if at >= done else ():
                if phrase := self._spellings.get(words[at : at + length]):
                    joined += *words[done:at], phrase
                    done = at + len(words[at : at + length])
                    break
        return (*joined, *words[done:])


class Segmenter:
    """Joins the `kept` phrases, then the longest known phrase at each word, left to right. Unknown words stay."""

    def __init__(self, tokens: Iterable[str], mode: Normalization, kept: Iterable[Sequence[str]] = ()) -> None:
        self._mode = mode
        self._kept = _Phrases(kept)
        self._known = _Phrases(token.split(" ") for token in tokens if " " in token)

    def split(self, text: str) -> list[str]:
        return list(filter(None, self._known.join(self._kept.join(phrase_pattern(text, self._mode)))))
