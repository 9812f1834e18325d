"""Analogies by vector offset: the answer to "a is to b as c is to ?" is the row nearest to b - a + c.

A candidate's score is a sum of its cosines with a, b and c, and thousands of questions share a few hundred words.
So each word meets each candidate once, and a question only counts the candidates that match or beat its answer.
"""

from collections import defaultdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.evaluation.lookup import find_row, is_cased
from gramvec.evaluation.questions import TOP, QuestionSets, score_questions
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import LANES, Floats, load, splat, total, where_positive
from gramvec.kernels.product import TILE, aligned, multiply
from gramvec.kernels.threads import in_order
from gramvec.vectors.vectors import Vectors

Rows = NDArray[np.int64]

_BLOCK = 7 * TILE  # candidates at a time: their cosines with a thousand words fit a core's cache
_MOST_WORDS = 2048  # questions with more distinct words are taken in parts, which bounds memory


def analogies(vectors: Vectors, sets: QuestionSets, restrict: int | None = None, threads: int = 1) -> pd.DataFrame:
    """Coverage, and the percent of covered questions whose answer comes first, or in the first ten.

    Every token is a candidate, unless `restrict` keeps only that many of the commonest single words, both as
    questions and as answers.
    """
    candidates = _candidates(vectors, restrict)
    allowed = np.zeros(len(vectors), bool)
    allowed[candidates] = True
    other_cases = _other_cases(vectors, candidates)

    def find(text: str) -> int | None:
        row = find_row(vectors, text)
        return row if row is not None and allowed[row] else None

    return score_questions(sets, find, lambda rows: _ranks(vectors, rows, candidates, other_cases, threads))


def _candidates(vectors: Vectors, restrict: int | None) -> Rows:
    if restrict is None:
        return np.arange(len(vectors))
    if restrict < 1:
        raise GramvecError(f"analogies cannot be restricted to {restrict} words")
    words = np.flatnonzero(vectors.kinds == "word")
    if vectors.counts is not None:
        words = words[np.argsort(-vectors.counts[words], kind="stable")]
    return words[:restrict]


def _other_cases(vectors: Vectors, candidates: Rows) -> dict[int, list[int]]:
    """For the commonest spelling of a word, the rows that differ from it only in case."""
    found = defaultdict(list)
    if is_cased(vectors) and len(vectors.folded) < len(vectors):
        for row in candidates.tolist():
            if (first := vectors.folded[vectors.tokens[row].lower()]) != row:
                found[first].append(row)
    return found


def _ranks(vectors: Vectors, rows: Rows, candidates: Rows, other_cases: dict[int, list[int]], threads: int) -> Rows:
    words, questions = np.unique(rows, return_inverse=True)
    if len(words) > _MOST_WORDS:
        halves = np.array_split(rows, 2)
        return np.concatenate([_ranks(vectors, half, candidates, other_cases, threads) for half in halves])
    units = _units(vectors, words)
    spellings = [[word, *other_cases.get(word, ())] for word in words.tolist()]
    bars, excused = _bars(vectors, units, questions, spellings)
    excused += (-len(candidates) % _BLOCK) * (bars <= 0)  # the zeros that fill the last block

    def count(starts: Rows) -> Rows:
        block, cosines = aligned(vectors.dim, _BLOCK), aligned(len(words), _BLOCK)
        ranks = -excused
        for start in starts:
            some = candidates[start : start + _BLOCK]
            block[:, : len(some)], block[:, len(some) :] = _units(vectors, some).T, 0
            _count_rivals(multiply(units, block, cosines), questions, bars, ranks)
        return ranks + excused

    shares = np.array_split(np.arange(0, len(candidates), _BLOCK), threads)
    return np.asarray(sum(in_order(count, shares, threads)) - excused)


def _units(vectors: Vectors, rows: Rows) -> Floats:
    return vectors.matrix[rows] / vectors.norms[rows, None]


def _bars(vectors: Vectors, units: Floats, questions: Rows, spellings: list[list[int]]) -> tuple[Floats, Rows]:
    """The best score of each answer in any spelling, and how many spellings of the question's own words reach it."""
    rows = np.concatenate(spellings)
    block = aligned(vectors.dim, len(rows) + TILE)
    block[:, : len(rows)] = _units(vectors, rows).T
    cosines = multiply(units, block, aligned(len(units), block.shape[1]))
    sizes = np.array([len(some) for some in spellings])
    starts = sizes.cumsum() - sizes
    a, b, c, d = questions.T

    def scores(words: Rows, nth: int) -> Floats:
        at = starts[words] + np.minimum(nth, sizes[words] - 1)
        return np.where(nth < sizes[words], cosines[b, at] - cosines[a, at] + cosines[c, at], -np.inf)

    bars = np.array([scores(d, nth) for nth in range(sizes.max())]).max(axis=0)
    excused = np.zeros(len(questions), np.int64)
    for place, words in enumerate(questions.T):
        is_new = (questions[:, :place] != words[:, None]).all(axis=1)
        for nth in range(sizes.max()):
            excused += is_new & (scores(words, nth) >= bars)
    return bars, excused


@kernel
def _count_rivals(cosines: Floats, questions: Rows, bars: Floats, ranks: Rows) -> None:
    """Add the candidates of one block that reach each question's bar. `cosines` is (words, _BLOCK)."""
    for at in range(len(questions)):
        if ranks[at] < TOP:
            a, b, c = questions[at, 0] * _BLOCK, questions[at, 1] * _BLOCK, questions[at, 2] * _BLOCK
            rivals = splat(0.0)
            for column in range(0, _BLOCK, LANES):
                scores = load(cosines, b + column) - load(cosines, a + column) + load(cosines, c + column)
                rivals = where_positive(bars[at] - scores, rivals, rivals + 1.0)
            ranks[at] += np.int64(total(rivals))
