"""A vector for each of some texts."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from gramvec.errors import GramvecError
from gramvec.progress import log
from gramvec.vectors.contents import Matrix

RowsOf = Callable[[str], Iterable[list[int]]]  # the rows of a text's known tokens, a few thousand at a time


def as_texts(texts: Iterable[str]) -> list[str]:
    """Refuses what would be iterated as something other than its texts: a table gives its column names."""
    if isinstance(texts, Mapping):
        raise GramvecError("texts are a list, not a dict; pass its .values() or its .keys()")
    if hasattr(texts, "columns"):
        raise GramvecError(f"texts are a list or one column, not a {type(texts).__name__}; pass table['text']")
    if isinstance(texts, set | frozenset):
        raise GramvecError("a set has no fixed order, so its rows could not be told apart; pass sorted(texts)")
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise GramvecError(f"texts are a string or a list of strings, not {type(texts).__name__}")
    listed = list(texts)
    for at, text in enumerate(listed):
        if not isinstance(text, str):
            raise GramvecError(f"text {at} is not a string: {text!r:.40}")
    return listed


def mean_vectors(texts: list[str], matrix: Matrix, rows_of: RowsOf) -> Matrix:
    """The mean of each text's rows. A text with none gets zeros, and a warning."""
    means, empty = np.zeros((len(texts), matrix.shape[1]), np.float32), []
    for at, text in enumerate(texts):
        total, known = 0.0, 0
        for rows in rows_of(text):
            total += matrix[rows].sum(axis=0, dtype=np.float64)
            known += len(rows)
        if known:
            means[at] = total / known
        else:
            empty.append(text)
    if empty:
        log.warning(
            "%d of %d texts have no known word and get zeros; the first is %.60r", len(empty), len(texts), empty[0]
        )
    return means
