"""A trainer's matrix as a file of vectors, with the record of how it was made."""

from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import TokenStream
from gramvec.grams.choose import min_count_of
from gramvec.kernels.lanes import Floats
from gramvec.methods import METHODS
from gramvec.settings import Continuing, Model, Reading, Refining
from gramvec.vectors.vectors import Vectors

OUTPUTS_FILE = "outputs.npy"  # beside trained vectors, for refining them: a row for each gram, trained or not
# How the text was stored leaves no trace, since the corpus's checksum covers what came of it.
# A start is recorded when it is merged in.
_UNRECORDED = {*Reading.model_fields, *Continuing.model_fields, "keep_phrases", "stop_words"}
_ROWS_A_MOVE = 256


def keep_rows(matrix: Floats, kept: NDArray[np.bool_]) -> Floats:
    """Move the kept rows to the front, which spoils `matrix`, but takes a fraction of the time of fresh memory."""
    chosen = np.flatnonzero(kept)
    if len(chosen) < len(matrix):
        for first in range(0, len(chosen), _ROWS_A_MOVE):
            some = chosen[first : first + _ROWS_A_MOVE]
            matrix[first : first + len(some)] = matrix[some]
    return matrix[: len(chosen)]


def save_vectors(
    out: Path,
    text: TokenStream,
    matrix: Floats,
    trained: NDArray[np.bool_],
    model: Model,
    losses: list[float],
) -> None:
    """Tokens that training never met are left out, and `matrix` is spoiled.

    Nothing that is recorded names a path, a time or a machine.
    """
    unused = {*Refining.model_fields} if METHODS[model.method].on_counts else set()
    settings = model.model_dump(mode="json", exclude=_UNRECORDED | unused)
    settings["min_count"] = min_count_of(model, text.summary.words)
    settings["knowledge"] = [Path(name).name for name in model.knowledge]
    meta = {
        "settings": settings,
        "corpus": {name: getattr(text.summary, name) for name in ("checksum", "words", "units", "distinct")},
        "phrases": text.phrase_statistics,
        "losses": losses,
    }
    scores = None if text.scores is None else text.scores[trained]
    tokens = list(compress(text.tokens, trained.tolist()))
    Vectors(tokens, keep_rows(matrix, trained), text.kinds[trained], text.counts[trained], scores, meta).save(out)
