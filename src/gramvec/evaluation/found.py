"""How often a word's ten nearest neighbours include the word that people rated close to it.

Rank correlation looks only at the listed pairs. This also sees whatever else crowds a word's list.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gramvec.evaluation.datasets import Pair
from gramvec.evaluation.lookup import find_row
from gramvec.vectors.nearest import Neighbor, highest, neighborhood
from gramvec.vectors.vectors import Vectors

ClosePair = tuple[str, str]

NEAREST = 10
_CLOSEST_SHARE = 0.2
_SHARED_LETTERS = 4  # a pair that begins alike would reward mere spelling
_COSINES_AT_ONCE = 1 << 24


class Found(NamedTuple):
    close_pairs: int  # that the model covers
    found: float  # share, in the lists that `neighbors` shows
    found_exported: float  # share, by plain cosines, as another tool would list them


def close_pairs(*sets: Sequence[Pair]) -> list[ClosePair]:
    """The top fifth of each set by rating, each pair once."""
    close = set()
    for pairs in sets:
        for pair in sorted(pairs, key=lambda pair: -pair.score)[: round(_CLOSEST_SHARE * len(pairs))]:
            first, second = sorted([pair.first.lower(), pair.second.lower()])
            if first[:_SHARED_LETTERS] != second[:_SHARED_LETTERS]:
                close.add((first, second))
    return sorted(close)


def found(vectors: Vectors, sets: Mapping[str, Sequence[ClosePair]]) -> dict[str, Found]:
    """Each set's scores, over both directions of its covered pairs. They are NaN if it has none."""
    covered = {name: _covered(vectors, pairs) for name, pairs in sets.items()}
    shown, exported = _lists(vectors, sorted({row for pairs in covered.values() for pair in pairs for row in pair}))

    def share(pairs: list[tuple[int, int]], lists: dict[int, set[str]]) -> float:
        hits = [vectors.tokens[b].lower() in lists[a] for pair in pairs for a, b in (pair, pair[::-1])]
        return sum(hits) / len(hits) if hits else np.nan

    return {name: Found(len(pairs), share(pairs, shown), share(pairs, exported)) for name, pairs in covered.items()}


def _covered(vectors: Vectors, pairs: Sequence[ClosePair]) -> list[tuple[int, int]]:
    rows = ((find_row(vectors, first), find_row(vectors, second)) for first, second in pairs)
    return [(first, second) for first, second in rows if first is not None and second is not None and first != second]


def _lists(vectors: Vectors, rows: list[int]) -> tuple[dict[int, set[str]], dict[int, set[str]]]:
    shown, exported = {}, {}
    step = 1 + _COSINES_AT_ONCE // len(vectors)
    for first in range(0, len(rows), step):
        some = rows[first : first + step]
        block = vectors.matrix[some] / vectors.norms[some, None] @ vectors.matrix.T
        for row, cosines in zip(some, block, strict=True):
            cosines /= vectors.norms
            cosines[row] = -np.inf
            term = [vectors.tokens[row]]
            # BLAS's last digits vary with the machine, so it only makes a shortlist, with room to spare.
            others, forms = neighborhood(vectors.tokens, cosines, NEAREST + 3, term)
            shortlist = sorted(vectors.index[neighbor.token] for neighbor in others + forms)
            tokens, matrix = [vectors.tokens[near] for near in shortlist], vectors.matrix[shortlist].astype(np.float64)
            exact = (matrix * vectors.matrix[row]).sum(axis=1) / vectors.norms[row]
            exact /= np.maximum(np.sqrt((matrix * matrix).sum(axis=1)), 1e-30)
            shown[row] = _spellings(neighborhood(tokens, exact, NEAREST, term).others)
            exported[row] = _spellings(highest(tokens, exact, NEAREST))
    return shown, exported


def _spellings(neighbors: Iterable[Neighbor]) -> set[str]:
    return {neighbor.token.lower() for neighbor in neighbors}
