"""Matching the words of an evaluation set to a model's rows."""

from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors


def is_cased(vectors: Vectors) -> bool:
    """Whether the model may hold both `Apple` and `apple`."""
    return vectors.normalize in (None, "none")


def find_row(vectors: Vectors, text: str) -> int | None:
    """By the model's normalising. In a cased model, the commonest spelling stands for all, as in gensim."""
    if not is_cased(vectors):
        return vectors.find(text)
    spellings = (text, text.replace(JOINER, " "), text.replace(" ", JOINER))
    return next((vectors.folded[key] for key in map(str.lower, spellings) if key in vectors.folded), None)
