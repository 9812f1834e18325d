"""Turning one finished model to match another, by orthogonal Procrustes."""

import math
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from gramvec.comparison.algebra import Doubles, cross_products
from gramvec.errors import GramvecError
from gramvec.job import threads_of
from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product
from gramvec.kernels.rows import scale_to_unit
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors

_BLOCK = 4096  # rows
_POLAR_STEPS = 60  # each makes a small singular value half as large again, until all are 1


def align(reference: Vectors, other: Vectors, *, threads: int | None = None) -> Vectors:
    """A copy of `other`, turned so that the tokens of both lie as near to those of `reference` as they can.

    No length or cosine within `other` changes. If it has fewer dimensions than `reference`, it gets as many.

    threads: The most to use. By default, one for each CPU. It changes no result.
    """
    if other.dim > reference.dim:
        raise GramvecError(
            f"{other.dim} dimensions cannot be turned into {reference.dim} without loss; "
            "give the model with more dimensions first"
        )
    fixed, moved = _shared_rows(reference, other)
    if len(fixed) < other.dim:
        raise GramvecError(
            f"the models share {len(fixed):,} tokens, but it takes {other.dim:,} to fix a turn in so many dimensions"
        )
    threads, matrix = threads_of(threads), np.empty((len(other), reference.dim), np.float32)

    def overlap_from(first: int) -> Doubles:
        source, target = other.matrix[moved[first : first + _BLOCK]], reference.matrix[fixed[first : first + _BLOCK]]
        scale_to_unit(source, 0.0)
        scale_to_unit(target, 0.0)
        return cross_products(source, target, np.ones(len(source)))

    def turn_from(first: int) -> None:
        matrix[first : first + _BLOCK] = product(other.matrix[first : first + _BLOCK], turn)

    overlap = np.zeros((other.dim, reference.dim))
    for part in in_order(overlap_from, range(0, len(fixed), _BLOCK), threads):
        overlap += part
    turn = _nearest_orthogonal(overlap)
    list(in_order(turn_from, range(0, len(other), _BLOCK), threads))
    cosine = round(math.fsum((overlap * turn).ravel().tolist()) / len(fixed), 4)
    log.info("Aligned on %s shared tokens, whose mean cosine between the models is %.3f", f"{len(fixed):,}", cosine)
    meta = other.meta | {"alignment": {"shared": len(fixed), "mean_cosine": cosine}}
    return Vectors(other.tokens, matrix, other.kinds, other.counts, other.scores, meta)


def _shared_rows(reference: Vectors, other: Vectors) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Tools join a phrase's words with `_` or with a space."""
    index = reference.index
    rows = np.fromiter(map(index.get, other.tokens, repeat(-1)), np.intp, len(other))
    if missing := np.flatnonzero(rows < 0).tolist():
        spaced = {token.replace(JOINER, " "): row for token, row in index.items() if JOINER in token}
        spellings = (other.tokens[row].replace(JOINER, " ") for row in missing)
        rows[missing] = [index.get(spelling, spaced.get(spelling, -1)) for spelling in spellings]
    return rows[rows >= 0], np.flatnonzero(rows >= 0)


def _nearest_orthogonal(matrix: np.ndarray) -> Floats:
    """The U @ V.T of a matrix's singular values, by the Newton-Schulz iteration."""
    size = math.sqrt(math.fsum((matrix * matrix).ravel().tolist())) + 1e-30
    turn = (matrix / size + 1e-8 * np.eye(*matrix.shape)).astype(np.float32)  # a singular value of 0 would stay so
    for _ in range(_POLAR_STEPS):
        turn = 1.5 * turn - 0.5 * product(product(turn, turn.T), turn)
    return turn
