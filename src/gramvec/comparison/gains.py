"""The neighbours that a term has in one group more than in the others."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice

import numpy as np

from gramvec.kernels.product import product
from gramvec.vectors.vectors import Vectors

_NEAREST = 40  # only these count as a term's neighbours, unless more are asked for
_FILLER = 100
_BATCH = 64  # terms


def filler_of(model: Vectors) -> set[str]:
    """The commonest words, such as "and", which stand near everything and explain nothing."""
    return set(model.tokens[: min(_FILLER, len(model) // _FILLER)])


def gains(
    terms: Sequence[str], own: Vectors, others: Sequence[Vectors], filler: Set[str], count: int
) -> Iterator[tuple]:
    """Rows of a term, a neighbour, their cosine, and the mean cosine of the other groups' vectors of the term with it.

    The neighbour keeps this group's vector, so a word that the other groups never use can be listed too.
    """
    terms = [term for term in terms if term in own.index and any(term in other.index for other in others)]
    is_filler = np.array([token in filler for token in own.tokens])
    for first in range(0, len(terms), _BATCH):
        batch = terms[first : first + _BATCH]
        cosines = product(own.matrix, np.array([own[term] for term in batch]).T).T
        for term, near in zip(batch, cosines, strict=True):
            rows = _nearest(term, own.tokens, np.where(is_filler, -2, near), max(_NEAREST, 3 * count))
            abroad = np.array([other[term] for other in others if term in other.index])
            elsewhere = product(own.matrix[rows], abroad.T).mean(axis=1)
            for place in np.argsort(elsewhere - near[rows], kind="stable")[:count]:
                if near[rows[place]] > elsewhere[place]:
                    yield term, own.tokens[rows[place]], float(near[rows[place]]), float(elsewhere[place])


def _nearest(term: str, tokens: list[str], cosines: np.ndarray, count: int) -> list[int]:
    """Without the phrases that hold the term, or its own words: they share its contexts, whatever it means."""
    place = max(len(cosines) - 4 * count, 0)
    least = np.partition(cosines, place)[place]
    rows = np.flatnonzero(cosines >= max(least, -1))
    rows = rows[np.argsort(-cosines[rows], kind="stable")]
    own = set(term.split(" "))
    return list(islice((row for row in rows.tolist() if own.isdisjoint(tokens[row].split(" "))), count))
