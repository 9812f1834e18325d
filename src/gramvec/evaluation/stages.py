"""Scoring one model's file, as stages. Each imports only what it needs, since a sweep starts many."""

from pathlib import Path

import numpy as np

from gramvec.evaluation.lookup import is_cased
from gramvec.evaluation.similarity import phrase_similarity, similarity
from gramvec.evaluation.table import write_scores
from gramvec.job import Job
from gramvec.vectors.formats import load


def score_similarity(
    out: Path, job: Job, *, vectors: Path, sets: dict[str, Path], linked: list[Path] | None = None
) -> None:
    """`linked` are files of related words; the pairs that they do not link are also scored apart."""
    model, links = load(vectors), None
    if linked:
        from gramvec.knowledge.pairs import pair_ids

        index = model.folded if is_cased(model) else model.index
        links = np.concatenate([np.empty((0, 2), int), *pair_ids(linked, index, model.normalize or "words").values()])
    write_scores(similarity(model, sets, links), out)


def score_phrases(out: Path, job: Job, *, vectors: Path, sets: dict[str, Path]) -> None:
    write_scores(phrase_similarity(load(vectors), sets), out)


def score_analogies(
    out: Path, job: Job, *, vectors: Path, questions: dict[str, Path], restrict: int | None = None
) -> None:
    from gramvec.evaluation.analogy import analogies

    write_scores(analogies(load(vectors), questions, restrict, job.threads), out)
