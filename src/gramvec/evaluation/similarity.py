"""Word and phrase similarity: how well cosines rank the pairs that people have scored."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gramvec.evaluation.datasets import Pair, read_pairs
from gramvec.evaluation.lookup import collapses, find_row
from gramvec.evaluation.spearman import RESAMPLES, interval, spearman
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Matrix, Vectors

Sets = Mapping[str, Path | Sequence[Pair]]  # by name: a file, or its pairs if already read
Links = NDArray[np.integer]  # (n, 2) rows of a model that a dictionary relates


class Score(NamedTuple):
    pairs: int
    covered: int
    rho: float
    low: float
    high: float


def similarity(
    vectors: Vectors, sets: Sets, linked: Links | None = None, resamples: int = RESAMPLES, guess: bool = False
) -> pd.DataFrame:
    """A row for each set. Pairs with an unknown word are skipped, unless `guess` finds it a vector.

    `resamples=0` skips the interval.
    With `linked`, also the count and the score of the covered pairs that it links in neither order.
    """
    links = None if linked is None else np.sort(_codes(linked))
    table = []
    for name, pairs in read_sets(sets).items():
        cosines = own_cosines(vectors, pairs, guess)
        row = {"set": name, **_score(pairs, cosines, resamples)._asdict()}
        if links is not None:
            rest = _score(pairs, np.where(_among(vectors, pairs, links), np.nan, cosines), resamples=0)
            row |= {"unlinked": rest.covered, "unlinked_rho": rest.rho}
        table.append(row)
    extra = [] if linked is None else ["unlinked", "unlinked_rho"]
    return pd.DataFrame(table, columns=["set", *Score._fields, *extra])


def phrase_similarity(vectors: Vectors, sets: Sets, resamples: int = RESAMPLES) -> pd.DataFrame:
    """Phrases' own vectors (`phrase`) against the sum of their words' (`sum`), on the pairs that both cover.

    `sum-all` is the sum on every pair whose words are known, which a model without phrases has too.
    """
    table = []
    for name, pairs in read_sets(sets).items():
        own = own_cosines(vectors, pairs)
        summed = _cosines(pairs, lambda text: _sum_of_words(vectors, text))
        missed = np.isnan(own) | np.isnan(summed)
        methods = {"phrase": np.where(missed, np.nan, own), "sum": np.where(missed, np.nan, summed), "sum-all": summed}
        table += [(name, method, *_score(pairs, cosines, resamples)) for method, cosines in methods.items()]
    return pd.DataFrame(table, columns=["set", "method", *Score._fields])


def read_sets(sets: Sets) -> dict[str, Sequence[Pair]]:
    return {name: read_pairs(pairs) if isinstance(pairs, Path) else pairs for name, pairs in sets.items()}


def _vector(vectors: Vectors, text: str) -> Matrix | None:
    row = find_row(vectors, text)
    return None if row is None else vectors.matrix[row]


def own_cosines(vectors: Vectors, pairs: Sequence[Pair], guess: bool = False) -> NDArray[np.float64]:
    texts = (text for pair in pairs for text in (pair.first, pair.second) if find_row(vectors, text) is None)
    guesses = vectors.guesses(texts, threads=1) if guess else {}
    cosines = _cosines(pairs, lambda text: guesses[text] if text in guesses else _vector(vectors, text))
    for at in np.flatnonzero(cosines > 0.999).tolist():
        if collapses(vectors, pairs[at].first, pairs[at].second):
            cosines[at] = np.nan
    return cosines


def _sum_of_words(vectors: Vectors, text: str) -> Matrix | None:
    words = text.replace(JOINER, " ").split()
    rows = [row for word in words if (row := find_row(vectors, word)) is not None]
    return vectors.matrix[rows].sum(axis=0) if rows and len(rows) == len(words) else None


def _cosines(pairs: Sequence[Pair], vector_of: Callable[[str], Matrix | None]) -> NDArray[np.float64]:
    """NaN where a side has no vector; 0 where it has a vector of zeros."""
    texts = dict.fromkeys(text for pair in pairs for text in (pair.first, pair.second))
    known = {text: vector for text in texts if (vector := vector_of(text)) is not None}
    cosines = np.full(len(pairs), np.nan)
    covered = [at for at, pair in enumerate(pairs) if pair.first in known and pair.second in known]
    for start in range(0, len(covered), 256):
        some = covered[start : start + 256]
        x = np.array([known[pairs[at].first] for at in some], np.float64)
        y = np.array([known[pairs[at].second] for at in some], np.float64)
        lengths = np.sqrt((x * x).sum(axis=1) * (y * y).sum(axis=1))
        cosines[some] = (x * y).sum(axis=1) / np.where(lengths > 0, lengths, 1)
    return cosines


def _score(pairs: Sequence[Pair], cosines: NDArray[np.float64], resamples: int) -> Score:
    covered = ~np.isnan(cosines)
    sides = np.array([pair.score for pair in pairs], np.float64)[covered], cosines[covered]
    return Score(len(pairs), int(covered.sum()), spearman(*sides), *interval(*sides, resamples))


def _codes(rows: Links) -> NDArray[np.int64]:
    """One number for each unordered pair of rows."""
    first, second = np.asarray(rows, np.int64).reshape(-1, 2).T
    return np.asarray(np.minimum(first, second) << 32 | np.maximum(first, second))


def _among(vectors: Vectors, pairs: Sequence[Pair], links: NDArray[np.int64]) -> NDArray[np.bool_]:
    rows = [find_row(vectors, text) for pair in pairs for text in (pair.first, pair.second)]
    codes = _codes(np.array([-1 if row is None else row for row in rows]))
    return np.asarray(np.searchsorted(links, codes, "right") > np.searchsorted(links, codes, "left"))
