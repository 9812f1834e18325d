"""The usual method: a gensim model for each group, aligned by Procrustes, and the cosine distance of each word."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from scipy.linalg import orthogonal_procrustes

from benchmarks.harness import THREADS

_LONGEST = 10_000  # gensim drops the rest of a longer line


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def write_lines(texts: Iterable[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for words in (words_of(line) for text in texts for line in text.splitlines()):
            file.writelines(" ".join(words[at : at + _LONGEST]) + "\n" for at in range(0, len(words), _LONGEST))
    return path


def trained(lines: Path, skip_gram: bool) -> KeyedVectors:
    """With gensim's other defaults."""
    return Word2Vec(corpus_file=str(lines), sg=skip_gram, workers=THREADS).wv


def distances(first: KeyedVectors, second: KeyedVectors) -> pd.Series:
    shared = [word for word in first.index_to_key if word in second]
    left, right = (_unit(_unit(vectors[shared]) - _unit(vectors[shared]).mean(axis=0)) for vectors in (first, second))
    return pd.Series(1 - (left * (right @ orthogonal_procrustes(right, left)[0])).sum(axis=1), shared)


def _unit(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def lines_by_period(table: pd.DataFrame, breaks: str, work: Path, resampled: bool = False) -> list[Path]:
    periods = table.groupby(np.digitize(table["year"], list(map(int, breaks.split(",")))))["text"]
    drawn = {period: texts.sample(frac=1, replace=resampled, random_state=1) for period, texts in periods}
    return [write_lines(texts, work / f"{period}.txt") for period, texts in drawn.items()]


def between_periods(files: list[Path]) -> list[pd.Series]:
    """From each period to the next, by CBOW."""
    return [distances(*pair) for pair in pairwise(trained(file, False) for file in files)]


def shifts(table: pd.DataFrame, by: str, work: Path) -> pd.Series:
    """Between the two groups of a table, by skip-gram."""
    work.mkdir(parents=True, exist_ok=True)
    return distances(*(trained(write_lines(rows["text"], work / "lines.txt"), True) for _, rows in table.groupby(by)))
