"""Scoring models for the tables. A model is loaded once, and its scores go to one JSON file."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.datasets import Pair, read_pairs
from gramvec.evaluation.found import close_pairs, found
from gramvec.evaluation.jackknife import jackknife
from gramvec.evaluation.lookup import is_cased
from gramvec.evaluation.similarity import Links, phrase_similarity, similarity
from gramvec.job import Job
from gramvec.knowledge.pairs import pair_bytes, pair_tables
from gramvec.report.cells import Record
from gramvec.report.records import FOUND_SETS, POOLED
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load_within
from gramvec.vectors.vectors import Vectors


def score_model(
    out: Path,
    job: Job,
    *,
    vectors: Path,
    sets: dict[str, Path],
    questions: dict[str, Path],
    phrases: dict[str, Path],
    linked: list[Path],
    restrict: int | None,
) -> None:
    """`sets` are scored for word similarity, `phrases` for phrase similarity, and `questions` as analogies."""
    model = load_within(job, vectors)
    fit(job, "scoring", 64 * MIB + 300 * len(model) + pair_bytes(linked))
    pairs = {name: read_pairs(path) for name, path in sets.items()}
    scores = {
        "dim": model.dim,
        "vocabulary": len(model),
        "words": model.meta.get("corpus", {}).get("words"),
        "grams": model.meta.get("phrases"),
        "similarity": _records(similarity(model, pairs, _links(model, linked) if linked else None)),
        "found": _found(model, pairs),
        "jackknife": jackknife(model, pairs),
        "phrases": _records(phrase_similarity(model, phrases)),
        "analogies": _records(analogies(model, questions, restrict, job.threads)),
    }
    out.write_text(json.dumps(scores), encoding="utf-8")


def score_sweep(out: Path, job: Job, *, vectors: list[Path], sets: dict[str, Path], runs: list[Record]) -> None:
    """One record for each model and set, headed by the model's entry in `runs`. Too quick for a job each."""
    pairs = {name: read_pairs(path) for name, path in sets.items()}
    records = []
    for run, path in zip(runs, vectors, strict=True):
        model = load_within(job, path)
        partial = jackknife(model, pairs)
        scores = _records(similarity(model, pairs, resamples=0))
        records += [run | score | {"jackknife": partial[score["set"]]} for score in scores]
    out.write_text(json.dumps(records), encoding="utf-8")


def _found(model: Vectors, sets: dict[str, list[Pair]]) -> list[Record]:
    """A record for each set, and one for the standard sets together."""
    close = {name: close_pairs(pairs) for name, pairs in sets.items()}
    close[POOLED] = close_pairs(*(pairs for name, pairs in sets.items() if name in FOUND_SETS))
    scores = found(model, close)
    return _records(pd.DataFrame(scores.values()).assign(set=list(scores), pairs=list(map(len, close.values()))))


def _links(model: Vectors, files: list[Path]) -> Links:
    index = model.folded if is_cased(model) else model.index
    tables = pair_tables(files, index, model.normalization or "words")
    return np.concatenate([np.empty((0, 2), np.int32), *(table.ids for table in tables)])


def _records(table: pd.DataFrame) -> list[Record]:
    return list(json.loads(table.to_json(orient="records", double_precision=6)))
