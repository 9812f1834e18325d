"""How tokens are spelled: their kinds, their near misses, and their form in files that forbid spaces."""

import difflib
import re
from collections.abc import Container, Sequence

from gramvec.errors import GramvecError

KINDS = ("word", "phrase", "tag", "synset")
JOINER = "_"

_SYNSET = re.compile(r"\S+\.[nvasr]\.\d\d")
_TAG = re.compile(r"<(?!UNK>|PAD>|[BE]OS>)[A-Z]{2,4}\$?>")
_SUGGESTED_ROWS = 200_000  # the commonest tokens; this bounds the wait for an error


class UnknownWordError(GramvecError, KeyError):
    """A token that has no vector. Near spellings are sought only when the message is read."""

    def __init__(self, text: str, tokens: Sequence[str] = (), detail: str = "") -> None:
        super().__init__(text)
        self.text, self._tokens = text, tokens
        self._detail = detail

    @property
    def near(self) -> list[str]:
        text = self.text.lower().replace(JOINER, " ")
        letters = set(text)
        alike = [
            token
            for token in self._tokens[:_SUGGESTED_ROWS]
            if abs(len(token) - len(text)) <= 2 and len(letters.symmetric_difference(token.lower())) <= 3
        ]
        near = self._with_affixes() + difflib.get_close_matches(text, alike, n=3, cutoff=0.7)
        return list(dict.fromkeys(near))[:3]

    def _with_affixes(self) -> list[str]:
        """Keys that add a tag or a path to the text: walk_VERB, walk|NOUN, /c/en/walk."""
        key = self.text.lower().replace(" ", JOINER)
        holding = [token for token in self._tokens[:_SUGGESTED_ROWS] if key in token.lower() and token.lower() != key]
        return [token for token in holding if re.fullmatch(rf"(\S*[/:])?(?i:{re.escape(key)})([_|/][A-Z]+)?", token)]

    def __str__(self) -> str:
        near = " or ".join(map(repr, self.near))
        return f"{self.text!r:.200} is not in the vocabulary{self._detail}" + (
            f"; did you mean {near}?" if near else ""
        )


def kind_of(token: str, known: Container[str] = ()) -> str:
    """give_up is a phrase where give and up are `known` tokens, while walk_VERB is a word."""
    if " " in token or (JOINER in token and all(word in known for word in token.split(JOINER))):
        return "phrase"
    if "." in token and _SYNSET.fullmatch(token):
        return "synset"
    return "tag" if "<" in token and _TAG.fullmatch(token) else "word"


def first_repeat(tokens: Sequence[str]) -> tuple[int, int] | None:
    """The two rows of the first token that comes twice."""
    seen: dict[str, int] = {}
    for row, token in enumerate(tokens if len(set(tokens)) < len(tokens) else ()):
        if seen.setdefault(token, row) != row:
            return seen[token], row
    return None


def joined(tokens: list[str], joiner: str) -> list[str]:
    """Tokens without spaces. Refuses to give two tokens one spelling."""
    if joiner.split() != [joiner]:
        raise GramvecError(f"the joiner of phrases cannot be empty or hold white space: {joiner!r}")
    spelled = [token.replace(" ", joiner) for token in tokens]
    if rows := first_repeat(spelled):
        raise GramvecError(
            f"{tokens[rows[0]]!r} and {tokens[rows[1]]!r} would both be written as {spelled[rows[0]]!r}; "
            "choose another joiner for phrases (--joiner), or use .safetensors"
        )
    return spelled


def parted(tokens: list[str], joiner: str) -> list[str]:
    """Tokens with spaces for the joiners between words: give_up, but not __init__ or give_up.v.01.

    A token stays as it is if the spaced form is there too, so that no two become one.
    """
    spaced = {token for token in tokens if " " in token}

    def part(token: str) -> str:
        words = token.split(joiner)
        phrase = " ".join(words)
        return token if "" in words or token in spaced or phrase in spaced or _SYNSET.fullmatch(token) else phrase

    return [part(token) if joiner in token else token for token in tokens] if joiner else tokens
