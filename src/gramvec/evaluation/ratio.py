"""RATIO: analogies from co-occurrence counts alone, with no vectors (the gram paper's appendix B).

The paper's formula picks the d with the largest X[a,b] X[c,d] / (X[a,d] X[b,c]), that is, the largest
X[c,d] / X[a,d]. Most counts are zero, so we add 1 to each, as the paper's target log(X+1) does.
The authors' code took differences of raw counts in place of quotients: the largest X[c,d] - X[a,d].
"""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gramvec.corpus.stream import TokenStream
from gramvec.evaluation.datasets import read_questions
from gramvec.evaluation.lookup import find_row
from gramvec.evaluation.questions import TOP, QuestionSets, score_questions
from gramvec.evaluation.table import write_scores
from gramvec.job import Job
from gramvec.kernels.jit import inline, kernel
from gramvec.room import fit
from gramvec.settings import Normalization
from gramvec.training.glove.tiles import read_rows
from gramvec.vectors.vectors import Vectors

Rows = NDArray[np.int64]
Counts = NDArray[np.float64]

RULES = ("formula", "code")
_BLOCK = 1024  # candidates at a time


def score_ratio(
    out: Path,
    job: Job,
    *,
    signals: Path,
    bands: list[Path],
    questions: dict[str, Path],
    normalize: Normalization = "letters",
) -> None:
    """Both rules, on the counts in `bands`, whose ids are those of `signals`."""
    text = TokenStream(signals)
    tokens, uses = text.tokens, text.uses
    vocabulary = Vectors(tokens, np.empty((len(tokens), 0)), meta={"settings": {"normalize": normalize}})
    sets = {name: read_questions(path) for name, path in questions.items()}
    texts = {text for some in sets.values() for question in some for text in question[1:]}
    words = np.array(sorted({row for text in texts if (row := find_row(vocabulary, text)) is not None}), np.int64)
    fit(job, "RATIO", 300 * len(tokens) + 50 * np.minimum(10 * uses[words], len(tokens)).sum())
    write_scores(ratio(vocabulary, sets, words, read_rows(bands, words)), out)


def ratio(vocabulary: Vectors, sets: QuestionSets, words: Rows, counts: csr_array) -> pd.DataFrame:
    """`counts` holds the rows of X for `words`: the sorted ids of the questions' words."""
    find = partial(find_row, vocabulary)
    tables = [score_questions(sets, find, partial(_ranks, words, counts, rule == "formula")) for rule in RULES]
    return pd.concat(tables, keys=RULES, names=["rule"]).reset_index("rule").reset_index(drop=True)


def _ranks(words: Rows, counts: csr_array, divide: bool, rows: Rows) -> Rows:
    a, c = np.searchsorted(words, rows[:, 0]), np.searchsorted(words, rows[:, 2])
    answers = np.array([counts[word, rows[:, 3]] for word in (a, c)], np.float64)
    by_column, ranks = counts.tocsc(), np.zeros(len(rows), np.int64)
    for start in range(0, counts.shape[1], _BLOCK):
        block = by_column[:, start : start + _BLOCK].astype(np.float64).toarray(order="C")
        _count_rivals(block, start, rows, a, c, answers, divide, ranks)
    return ranks


@inline
def _score(with_a: float, with_c: float, divide: bool) -> float:
    return (with_c + 1) / (with_a + 1) if divide else with_c - with_a


@kernel
def _count_rivals(
    block: Counts, start: int, rows: Rows, a: Rows, c: Rows, answers: Counts, divide: bool, ranks: Rows
) -> None:
    """Add the candidates from `start` on that match or beat each answer, apart from the question's own words."""
    for at in range(len(rows)):
        if ranks[at] < TOP:
            bar = _score(answers[0, at], answers[1, at], divide)
            rivals = 0
            with_a, with_c = block[a[at]], block[c[at]]
            for column in range(block.shape[1]):
                row = start + column
                is_other = (row != rows[at, 0]) & (row != rows[at, 1]) & (row != rows[at, 2]) & (row != rows[at, 3])
                rivals += is_other & (_score(with_a[column], with_c[column], divide) >= bar)
            ranks[at] += rivals
