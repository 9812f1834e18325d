"""What a token is to the list rules: set by its spelling for a few words, and otherwise by its tag."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

BY_TAG, NOUN, ADJECTIVE = range(3)  # only these last two make items
OTHER, STOP, VERB, PREPOSITION, CLAUSE, NUMBER = range(3, 9)
COMMA, COLON, AND, OR, ARTICLE, OF, POSSESSIVE, INCLUDE, LIKE, SUCH, AS = range(9, 20)
CAPITAL = 0x80  # added to a role

# Penn's tags, and the names that TreeTagger gave some of them in UKWaC.
_TAGS = {
    NOUN: "NN NNS NNP NNPS NP NPS",
    ADJECTIVE: "JJ JJR JJS",
    VERB: "VBD VBP VBZ MD VVD VVP VVZ VHD VHP VHZ",  # finite
    PREPOSITION: "IN TO",
    CLAUSE: "WDT WP WRB",
    NUMBER: "CD",
}
_WORDS = {
    COMMA: ",",
    COLON: ":",
    AND: "and",
    OR: "or",
    ARTICLE: "the a an",
    OF: "of",
    POSSESSIVE: "'s",
    INCLUDE: "include includes included including",
    LIKE: "like",
    SUCH: "such",
    AS: "as",
    CLAUSE: "that because although while if but ;",
    # Tagged as nouns or adjectives, but they name nothing.
    OTHER: "other others many several more most less least much few various same own etc vice versa e.g. i.e.",
}
_BY_TAG = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_BY_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
_BY_WORD |= {word.capitalize(): role for word, role in _BY_WORD.items()}


def tag_roles(tags: Sequence[str]) -> NDArray[np.uint8]:
    return np.fromiter(map(_BY_TAG.get, tags, repeat(OTHER)), np.uint8, len(tags))


def word_roles(tokens: Sequence[str]) -> NDArray[np.uint8]:
    """BY_TAG for most words, with CAPITAL added where it applies."""
    return np.fromiter(map(_word_role, tokens), np.uint8, len(tokens))


def _word_role(token: str) -> int:
    if token in _BY_WORD:
        return _BY_WORD[token]
    first = token[0]
    if first.isalpha() and "\ufffd" not in token:
        return CAPITAL if first.isupper() else BY_TAG
    return NUMBER if first.isdigit() else OTHER
