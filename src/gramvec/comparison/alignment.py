"""Turning one finished model to match another, by orthogonal Procrustes."""

import math

import numpy as np

from gramvec.comparison.algebra import cross_products
from gramvec.errors import GramvecError
from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product
from gramvec.kernels.rows import scale_to_unit
from gramvec.progress import log
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors

_BLOCK = 4096  # rows
_POLAR_STEPS = 60  # each makes a small singular value half as large again, until all are 1


def align(reference: Vectors, other: Vectors) -> Vectors:
    """A copy of `other`, turned so that the tokens of both lie as near to those of `reference` as they can.

    No length or cosine within `other` changes. If it has fewer dimensions than `reference`, it gets as many.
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
    overlap = np.zeros((other.dim, reference.dim))
    for first in range(0, len(fixed), _BLOCK):
        source, target = other.matrix[moved[first : first + _BLOCK]], reference.matrix[fixed[first : first + _BLOCK]]
        scale_to_unit(source, 0.0)
        scale_to_unit(target, 0.0)
        overlap += cross_products(source, target, np.ones(len(source)))
    turn = _nearest_orthogonal(overlap)
    matrix = np.empty((len(other), reference.dim), np.float32)
    for first in range(0, len(other), _BLOCK):
        matrix[first : first + _BLOCK] = product(other.matrix[first : first + _BLOCK], turn)
    cosine = round(math.fsum((overlap * turn).ravel().tolist()) / len(fixed), 4)
    log.info("Aligned on %s shared tokens, whose mean cosine between the models is %.3f", f"{len(fixed):,}", cosine)
    meta = other.meta | {"alignment": {"shared": len(fixed), "mean_cosine": cosine}}
    return Vectors(other.tokens, matrix, other.kinds, other.counts, other.scores, meta)


def _shared_rows(reference: Vectors, other: Vectors) -> tuple[list[int], list[int]]:
    """Tools join a phrase's words with `_` or with a space."""
    rows = {token.replace(JOINER, " "): row for token, row in reference.index.items()} | reference.index
    found = (rows.get(token, rows.get(token.replace(JOINER, " "))) for token in other.tokens)
    pairs = [(fixed, moved) for moved, fixed in enumerate(found) if fixed is not None]
    return [fixed for fixed, _ in pairs], [moved for _, moved in pairs]


def _nearest_orthogonal(matrix: np.ndarray) -> Floats:
    """The U @ V.T of a matrix's singular values, by the Newton-Schulz iteration."""
    size = math.sqrt(math.fsum((matrix * matrix).ravel().tolist())) + 1e-30
    turn = (matrix / size + 1e-8 * np.eye(*matrix.shape)).astype(np.float32)  # a singular value of 0 would stay so
    for _ in range(_POLAR_STEPS):
        turn = 1.5 * turn - 0.5 * product(product(turn, turn.T), turn)
    return turn
