"""What a model's file says of it: its size, its text, its phrases and its losses."""

from collections import Counter

import numpy as np

from gramvec.report.cells import Record
from gramvec.vectors.spelling import KINDS
from gramvec.vectors.vectors import Vectors

METHODS = {"cbow": "CBOW", "skipgram": "Skip-gram", "glove": "GloVe"}
_SHOWN_PHRASES = 12


def facts_of(model: Vectors) -> Record:
    settings, corpus, phrases = (model.meta.get(part, {}) for part in ("settings", "corpus", "phrases"))
    in_phrases = phrases.get("text_in_phrases")
    rows = np.flatnonzero(model.kinds == "phrase")
    commonest = rows if model.counts is None else rows[np.argsort(-model.counts[rows], kind="stable")]
    return {
        "dim": model.dim,
        "size": len(model),
        "settings": settings,
        "method": METHODS.get(settings.get("method"), settings.get("method")),
        "corpus": {key: corpus.get(key) for key in ("words", "distinct", "units", "checksum")},
        "kinds": {kind: int((model.kinds == kind).sum()) for kind in KINDS},
        "text_in_phrases": None if in_phrases is None else 100 * in_phrases,
        "by_length": sorted(Counter(model.tokens[row].count(" ") + 1 for row in rows).items()),
        "common_phrases": [model.tokens[row] for row in commonest[:_SHOWN_PHRASES]],
        "curve": loss_curve(model.meta.get("losses", [])),
    }


def loss_curve(losses: list[float]) -> Record | None:
    """Each epoch's place in a unit square, whose top is the highest loss."""
    if not losses:
        return None
    low, high = min(losses), max(losses)
    across = np.linspace(0, 1, len(losses)) if len(losses) > 1 else [0.5]
    down = [(high - loss) / (high - low) if high > low else 0.5 for loss in losses]
    return {"points": list(zip(across, down, strict=True)), "low": low, "high": high, "last": losses[-1]}
