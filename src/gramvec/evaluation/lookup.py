"""Matching the words of an evaluation set to a model's rows."""

from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors


def is_cased(vectors: Vectors) -> bool:
    """Whether the model may hold both `Apple` and `apple`."""
    return vectors.normalize in (None, "none", "cased")


def find_row(vectors: Vectors, text: str) -> int | None:
    """By the model's normalising. In a cased model, the commonest spelling stands for all, as in gensim."""
    if not is_cased(vectors):
        return vectors.find(text)
    spellings = (text, text.replace(JOINER, " "), text.replace(" ", JOINER))
    return next((vectors.folded[key] for key in map(str.lower, spellings) if key in vectors.folded), None)


def collapses(vectors: Vectors, first: str, second: str) -> bool:
    """Whether two different terms, such as C++ and C#, are one token to the model, whose cosine says nothing."""
    row = find_row(vectors, first)
    return row is not None and row == find_row(vectors, second) and first.lower() != second.lower()
