"""Splitting a text into a model's words and phrases, the same way every time."""

from collections.abc import Iterable

from gramvec.settings import Normalization
from gramvec.text.normalize import words_and_breaks


class Segmenter:
    """Takes the longest known phrase at each word, left to right. Unknown words stay as they are."""

    def __init__(self, tokens: Iterable[str], mode: Normalization) -> None:
        self._mode = mode
        self._phrases = {token for token in tokens if " " in token}
        self._longest: dict[str, int] = {}
        for phrase in self._phrases:
            first = phrase.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 1), phrase.count(" ") + 1)

    def split(self, text: str) -> list[str]:
        words = words_and_breaks(text, self._mode)
        tokens, at = [], 0
        while at < len(words):
            length = min(self._longest.get(words[at], 1), len(words) - at)
            while length > 1 and " ".join(words[at : at + length]) not in self._phrases:
                length -= 1
            if words[at]:
                tokens.append(" ".join(words[at : at + length]))
            at += length
        return tokens
