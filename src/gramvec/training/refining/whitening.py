"""Centring vectors, and damping the directions that carry frequency and style more than meaning."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product
from gramvec.kernels.rows import add_rows, invert_cholesky, scale_to_unit
from gramvec.kernels.threads import in_order, in_slices
from gramvec.training.related import Uses

BLOCK = 1024
_COVARIANCE_ROWS = 20_000
_SHRINKAGE = 5  # times the mean variance; only the few strongest directions are damped
_WIDE = 512  # dimensions from which the inversion, which grows with their cube, is worth avoiding


def mean_row(matrix: Floats, uses: Uses) -> Floats:
    """Commoner tokens weigh more."""
    mean, weights = np.zeros((1, matrix.shape[1]), np.float32), np.sqrt(uses)
    links = np.column_stack([np.zeros(len(matrix), np.int32), np.arange(len(matrix), dtype=np.int32)])
    add_rows(links, (weights / math.fsum(weights.tolist())).astype(np.float32), matrix, mean)
    return mean


def whiten(matrix: Floats, uses: Uses, threads: int) -> None:
    mean = mean_row(matrix, uses)
    in_slices(lambda rows: np.subtract(matrix[rows], mean, out=matrix[rows]), len(matrix), BLOCK, threads)
    tokens, dim = matrix.shape
    if dim < max(_WIDE, 2 * tokens):
        _damp(matrix, uses, _SHRINKAGE / dim, threads)
        return
    # A few tokens span only a few dimensions, so the work is done in a basis of their span.
    basis = product(_inverse_root(product(matrix, matrix.T).astype(np.float64), 1e-5 / tokens), matrix)
    narrow = np.ascontiguousarray(product(matrix, basis.T))
    _damp(narrow, uses, _SHRINKAGE / dim, threads)
    matrix[:] = product(narrow, basis)
    scale_to_unit(matrix, 0.0)


def _damp(matrix: Floats, uses: Uses, shrinkage: float, threads: int) -> None:
    covariance, stride = np.zeros((matrix.shape[1],) * 2), 1 + len(matrix) // _COVARIANCE_ROWS

    def covariance_from(first: int) -> Floats:
        rows = slice(first, first + stride * BLOCK, stride)
        return product(matrix[rows].T * np.sqrt(uses[rows]).astype(np.float32), matrix[rows])

    for square in in_order(covariance_from, range(0, len(matrix), stride * BLOCK), threads):
        covariance += square
    turn = _inverse_root(covariance, shrinkage).T

    def turn_rows(rows: slice) -> None:
        matrix[rows] = product(matrix[rows], turn)
        scale_to_unit(matrix[rows], 0.0)

    in_slices(turn_rows, len(matrix), BLOCK, threads)


def _inverse_root(square: NDArray[np.float64], shrinkage: float) -> Floats:
    """A W with W @ square @ W.T = 1, once `shrinkage` times the trace is added to the diagonal."""
    root = np.eye(len(square))
    invert_cholesky(square + root * (shrinkage * math.fsum(square.diagonal()) + 1e-12), root)
    return root.astype(np.float32)
