"""What the report shows of each model: its statistics, its loss curve and the neighbours of its commonest tokens."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from gramvec.report.cells import Record
from gramvec.vectors.spelling import KINDS
from gramvec.vectors.vectors import Vectors

QUERIES = {"word": 2000, "phrase": 1000, "tag": 50, "synset": 200}  # the commonest of each kind can be looked up
CANDIDATES = {"word": 30_000, "phrase": 15_000, "tag": 50, "synset": 5000}  # and neighbours are sought among these
NEIGHBORS = 10
_SHOWN_PHRASES = 12
_QUERIES_AT_ONCE = 256


def summary(name: str, model: Vectors) -> Record:
    settings, corpus, phrases = (model.meta.get(part, {}) for part in ("settings", "corpus", "phrases"))
    in_phrases = phrases.get("text_in_phrases")
    lengths = Counter(model.tokens[row].count(" ") + 1 for row in np.flatnonzero(model.kinds == "phrase"))
    return {
        "name": name,
        "dim": model.dim,
        "settings": settings,
        "method": settings.get("method"),
        "corpus": {key: corpus.get(key) for key in ("words", "distinct", "units", "checksum")},
        "kinds": {kind: int((model.kinds == kind).sum()) for kind in KINDS},
        "text_in_phrases": None if in_phrases is None else 100 * in_phrases,
        "by_length": sorted(lengths.items()),
        "common_phrases": [model.tokens[row] for row in _commonest(model, "phrase", _SHOWN_PHRASES)],
    }


def loss_curve(losses: list[float]) -> Record | None:
    """Each epoch's place in a unit square, whose top is the highest loss."""
    if not losses:
        return None
    low, high = min(losses), max(losses)
    across = np.linspace(0, 1, len(losses)) if len(losses) > 1 else [0.5]
    down = [(high - loss) / (high - low) if high > low else 0.5 for loss in losses]
    return {"points": list(zip(across, down, strict=True)), "low": low, "high": high, "last": losses[-1]}


def neighbor_index(model: Vectors) -> Record:
    """`near[i]` and `cosines[i]`, in hundredths, belong to `tokens[i]`; later tokens occur only as neighbours."""
    queries, candidates = (
        np.concatenate([_commonest(model, kind, limit) for kind, limit in limits.items()])
        for limits in (QUERIES, CANDIDATES)
    )
    near, cosines = _nearest(model, queries, candidates)
    rows = np.concatenate([queries, np.setdiff1d(near, queries)])
    places = np.zeros(len(model), np.int64)
    places[rows] = np.arange(len(rows))
    return {
        "tokens": [model.tokens[row] for row in rows],
        "kinds": "".join(kind[0] for kind in model.kinds[rows]),
        "near": places[near].tolist(),
        "cosines": np.rint(100 * cosines).astype(int).tolist(),
        "searched": len(candidates),
    }


def _commonest(model: Vectors, kind: str, limit: int) -> NDArray[np.intp]:
    rows = np.flatnonzero(model.kinds == kind)
    return rows[:limit] if model.counts is None else rows[np.argsort(-model.counts[rows], kind="stable")[:limit]]


def _nearest(
    model: Vectors, queries: NDArray[np.intp], candidates: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    count = min(NEIGHBORS, len(candidates) - 1)
    near, cosines = np.empty((len(queries), count), np.intp), np.empty((len(queries), count), np.float32)
    units = model.matrix[candidates] / model.norms[candidates, None]
    for start in range(0, len(queries), _QUERIES_AT_ONCE):
        some = queries[start : start + _QUERIES_AT_ONCE]
        for at, found in enumerate(model.matrix[some] / model.norms[some, None] @ units.T, start):
            found[candidates == queries[at]] = -np.inf
            best = np.flatnonzero(found >= np.partition(found, -count)[-count])
            best = best[np.argsort(-found[best], kind="stable")[:count]]
            near[at], cosines[at] = candidates[best], found[best]
    return near, cosines
