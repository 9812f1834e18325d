"""What every way of answering analogies shares: which questions count, and the table of results."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gramvec.evaluation.datasets import Question, read_questions

TOP = 10
COLUMNS = ["set", "section", "questions", "covered", "top1", "top10"]
_SYNTACTIC = tuple(f"gram{digit}" for digit in range(10))  # as Google's sections are named

QuestionSets = Mapping[str, Path | Sequence[Question]]  # by name: a file, or its questions if already read
# From the rows (n, 4) of a, b, c and d to how many candidates come before d; any count from TOP up will do.
Ranker = Callable[[NDArray[np.int64]], NDArray[np.int64]]


def score_questions(sets: QuestionSets, find: Callable[[str], int | None], rank: Ranker) -> pd.DataFrame:
    """For each set, a row for each section, then `semantic`, `syntactic` and `total`."""
    read = {name: read_questions(given) if isinstance(given, Path) else given for name, given in sets.items()}
    find = cache(find)
    rows = np.array([_rows(question, find) for questions in read.values() for question in questions], np.int64)
    rows = rows.reshape(-1, 4)
    covered = rows[:, 0] >= 0
    ranks = np.full(len(rows), -1)
    if covered.any():
        ranks[covered] = rank(rows[covered])
    ranks[covered & (rows[:, :3] == rows[:, 3:]).any(axis=1)] = TOP  # a, b and c are never answers
    table, start = [], 0
    for name, questions in read.items():
        table += [(name, group, *_tally(ranks[start:][members])) for group, members in _groups(questions)]
        start += len(questions)
    return pd.DataFrame(table, columns=COLUMNS)


def _rows(question: Question, find: Callable[[str], int | None]) -> list[int]:
    words = question[1:]
    rows = [row for word in words if (row := find(word)) is not None]
    # Normalising can merge two words, such as city and city's; the model then lacks one of them.
    merged = len(set(rows)) < 4 and len(set(rows)) < len({word.lower() for word in words})
    return [-1] * 4 if len(rows) < 4 or merged else rows


def _groups(questions: Sequence[Question]) -> list[tuple[str, list[int]]]:
    sections = defaultdict(list)
    for at, question in enumerate(questions):
        sections[question.section].append(at)
    totals: dict[str, list[int]] = {"semantic": [], "syntactic": [], "total": list(range(len(questions)))}
    if any(name.lower().startswith((*_SYNTACTIC, "syntactic", "semantic")) for name in sections):
        for name, members in sections.items():
            totals["syntactic" if name.lower().startswith((*_SYNTACTIC, "syntactic")) else "semantic"] += members
    return [*((name, members) for name, members in sections.items() if name and name not in totals), *totals.items()]


def _tally(ranks: NDArray[np.int64]) -> tuple[int, int, float, float]:
    covered = ranks[ranks >= 0]
    top1, top10 = (100 * int((covered < top).sum()) / len(covered) if len(covered) else math.nan for top in (1, TOP))
    return len(ranks), len(covered), top1, top10
