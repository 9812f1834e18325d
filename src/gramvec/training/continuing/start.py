"""The vectors that training starts from, in the form that it can use, whatever made them."""

from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import add_rows, scale_to_unit
from gramvec.room import require_disk
from gramvec.settings import MAX_DIM, Model
from gramvec.vectors.formats import load, load_within
from gramvec.vectors.spelling import JOINER, parted
from gramvec.vectors.vectors import Vectors

Numbers = NDArray[np.intp]
_CENTRED_ROWS = 20_000


def read_start(out: Path, job: Job, *, vectors: Path, member: str, dim: int | None) -> None:
    """Stage: another tool's vectors in our format, with spaces in their phrases. `dim` is what the user asked for."""
    outside = load(vectors / member) if member else load_within(job, vectors)
    check_dim(outside.dim, dim)
    require_disk(out, "reading the vectors to start from", outside.matrix.nbytes)
    is_phrase = (outside.kinds == "phrase").tolist()
    spaced = parted(outside.tokens, JOINER)
    tokens = [spaced[row] if is_phrase[row] else token for row, token in enumerate(outside.tokens)]
    Vectors(tokens, outside.matrix, outside.kinds).save(out)


def check_dim(found: int, asked: int | None) -> None:
    if asked not in (None, found):
        raise GramvecError(f"the vectors to start from have {found} dimensions, not {asked}; leave dim out")
    if found > MAX_DIM:
        raise GramvecError(f"the vectors to start from have {found} dimensions, and {MAX_DIM} is the most")


class Seeds(NamedTuple):
    """Where some of a text's tokens start."""

    ids: Numbers
    directions: Floats  # of length 1


def matching_rows(start: Vectors, tokens: Sequence[str]) -> tuple[Numbers, Numbers]:
    """The places of the tokens that the start has, if only in another case; and their rows in it."""
    rows = np.fromiter(map(start.index.get, tokens, repeat(-1)), np.intp, len(tokens))
    for place in np.flatnonzero(rows < 0).tolist():
        token = tokens[place]
        spellings = [token, token.replace(JOINER, " "), token.replace(" ", JOINER)]
        found = [start.index[spelling] for spelling in spellings if spelling in start.index]
        if found := found or [start.folded[key] for key in map(str.lower, spellings) if key in start.folded]:
            rows[place] = found[0]
    if not len(places := np.flatnonzero(rows >= 0)):
        raise GramvecError("the vectors to start from have none of this text's words")
    return places, rows[places]


def seeded(model: Model, start: Path | None, tokens: Sequence[str]) -> tuple[Model, Seeds | None]:
    """The model with its start's dimension, and the seeds.

    They are directions from the centre of all vectors, since those of other tools all lean one way.
    """
    if start is None:
        return model, None
    vectors = load(start, mapped=True)
    commonest = unit_copy(vectors.matrix[:_CENTRED_ROWS])
    centre = weighted_mean(commonest, np.ones(len(commonest))) * np.float32(1 - 1 / len(commonest))
    places, rows = matching_rows(vectors, tokens)
    seeds = Seeds(places, unit_copy(unit_copy(vectors.matrix[rows]) - centre))
    return model.model_copy(update={"dim": vectors.dim}), seeds


def unit_copy(rows: Floats) -> Floats:
    scale_to_unit(unit := np.array(rows, np.float32), 0.0)
    return unit


def weighted_mean(rows: Floats, weights: NDArray[np.float64]) -> Floats:
    mean = np.zeros((1, rows.shape[1]), np.float32)
    links = np.column_stack([np.zeros(len(rows), np.int32), np.arange(len(rows), dtype=np.int32)])
    add_rows(links, (weights / weights.sum()).astype(np.float32), rows, mean)
    return mean[0]
