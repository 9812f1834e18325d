"""Lists of the tokens with the highest cosines."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gramvec.errors import GramvecError
from gramvec.vectors.contents import Matrix
from gramvec.vectors.kinship import are_kin, words_of


class Neighbor(NamedTuple):
    token: str
    similarity: float


class Neighborhood(NamedTuple):
    others: list[Neighbor]
    forms: list[Neighbor]  # the terms' own forms, their words and the phrases that hold them, as far as `others` reach


def highest(tokens: Sequence[str], cosines: Matrix, n: int) -> list[Neighbor]:
    """Nearest first; the earlier row wins a tie. A cosine of minus infinity bars its row."""
    if n < 1:
        raise GramvecError(f"the number of neighbours must be at least 1, not {n}")
    # The n-th best of a sample is no better than the n-th best of all, and leaves few rows to sort.
    sample = cosines[:: 1 + len(cosines) // (400 * n)]
    best = np.flatnonzero(cosines >= max(np.partition(sample, -n)[-n] if n < len(sample) else -2, -2))
    best = best[np.argsort(-cosines[best], kind="stable")[:n]]
    return list(map(Neighbor, map(tokens.__getitem__, best.tolist()), cosines[best].tolist(), strict=True))


def neighborhood(tokens: Sequence[str], cosines: Matrix, n: int, terms: Sequence[str]) -> Neighborhood:
    """The `n` nearest tokens that do not just repeat one of `terms`, and those that were passed over on the way."""
    spellings, found = list(map(words_of, terms)), Neighborhood([], [])
    read, depth = 0, 2 * n if n > 0 else n
    while len(found.others) < n or not read:
        unread = highest(tokens, cosines, depth)[read:]
        if not unread:
            break
        for neighbor in unread:
            words = words_of(neighbor.token)
            (found.forms if any(are_kin(term, words) for term in spellings) else found.others).append(neighbor)
            if len(found.others) == n:
                break
        read, depth = read + len(unread), 4 * depth
    return found
