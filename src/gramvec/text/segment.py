"""Splitting a text into a model's words and phrases, the same way every time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, pairwise

from gramvec.modes import UNICODE_MODES, Normalization
from gramvec.text.normalize import BREAK, batches_of_words, single_breaks

Words = tuple[str, ...]


class _Phrases:
    def __init__(self, patterns: Iterable[Sequence[str]], any_case: bool = False) -> None:
        self._spellings = {tuple(pattern): " ".join(filter(None, pattern)) for pattern in patterns}
        by_length = sorted(self._spellings, key=len)
        self._longest = {pattern[:2]: len(pattern) for pattern in by_length}  # by the first two words
        self._reach = max(self._longest.values(), default=1) - 1
        self._any_case = any_case

    def join(self, words: Words, is_last: bool) -> tuple[Words, Words]:
        """The words with their phrases joined, and the last few, which may start a phrase that the next batch ends."""
        if not self._longest:
            return words, ()
        keys = tuple(map(str.lower, words)) if self._any_case else words
        end = len(words) if is_last else max(len(words) - self._reach, 0)
        joined: list[str] = []
        done = 0
        for at in compress(count(), map(self._longest.__contains__, pairwise(keys[: end + 1]))):
            for length in range(self._longest[keys[at : at + 2]], 1, -1) if at >= done else ():
                if phrase := self._spellings.get(keys[at : at + length]):
                    joined += *words[done:at], " ".join(words[at : at + length]) if self._any_case else phrase
                    done = min(at + length, len(words))
                    break
        return (*joined, *words[done:end]), words[max(done, end) :]


class Segmenter:
    """Joins the `kept` phrases, then the longest known phrase at each word, left to right. Unknown words stay.

    With `any_case`, the phrases are given in lower case, and match in any.
    """

    def __init__(
        self, tokens: Sequence[str], mode: Normalization, kept: Sequence[Sequence[str]] = (), any_case: bool = False
    ) -> None:
        self._tokens, self._mode, self._any_case = tokens, mode, any_case
        self._kept = _Phrases(kept)
        self._may_hold_breaks = bool(kept) or any_case  # if no phrase does, repeated breaks do no harm

    @cached_property
    def _spaced(self) -> set[str]:
        return {token for token in self._tokens if " " in token}

    @cached_property
    def _known(self) -> _Phrases:
        """Slow to build, and a text of one word does without."""
        return _Phrases((phrase.split(" ") for phrase in self._spaced), self._any_case)

    def batches(self, text: str) -> Iterator[list[str]]:
        """The tokens, some thousands at a time, so that a long text takes no more memory than a short one."""
        before = BREAK
        may_spell_phrases = "_" in text and self._mode.startswith(UNICODE_MODES) and not self._any_case
        kept_rest: Words = ()
        known_rest: Words = ()
        for found, is_last in batches_of_words(text, self._mode):
            words = single_breaks(found, before) if self._may_hold_breaks else tuple(found)
            before = found[-1] if found else before
            words, kept_rest = self._kept.join(kept_rest + words, is_last)
            words, known_rest = known_rest + words, ()
            if len(words) > 1 or not is_last:
                words, known_rest = self._known.join(words, is_last)
            tokens = list(filter(None, words))
            yield list(map(self._as_phrase, tokens)) if may_spell_phrases else tokens

    def _as_phrase(self, token: str) -> str:
        """new_york is the phrase "new york", where the model has that."""
        return phrase if (phrase := token.replace("_", " ")) in self._spaced else token

    def split(self, text: str) -> list[str]:
        return [token for batch in self.batches(text) for token in batch]
