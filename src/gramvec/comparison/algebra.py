"""Linear algebra on the fixed-order product, so that no result depends on BLAS, threads or the processor."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product
from gramvec.kernels.rows import add_rows, invert_cholesky

Doubles = NDArray[np.float64]
_BLOCK = 1024  # rows summed in single precision
_POWER_STEPS = 30


def sums_by(labels: NDArray[np.integer], size: int, matrix: Floats, weights: Doubles) -> Floats:
    """For each label below `size`, the weighted sum of its rows."""
    links = np.empty((len(labels), 2), np.int32)
    links[:, 0], links[:, 1] = labels, np.arange(len(labels))
    sums = np.zeros((size, matrix.shape[1]), np.float32)
    add_rows(links, weights.astype(np.float32), np.ascontiguousarray(matrix), sums)
    return sums


def column_means(matrix: Floats, weights: Doubles) -> Floats:
    return sums_by(np.zeros(len(matrix), np.int32), 1, matrix, weights / math.fsum(weights.tolist()))[0]


def cross_products(left: Floats, right: Floats, weights: Doubles) -> Doubles:
    """`left.T @ diag(weights) @ right`."""
    sums = np.zeros((left.shape[1], right.shape[1]))
    for first in range(0, len(left), _BLOCK):
        rows = slice(first, first + _BLOCK)
        sums += product(left[rows].T * weights[rows].astype(np.float32), right[rows])
    return sums


def inverse_root(matrix: Doubles, ridge: float) -> Floats:
    """A W with `W.T @ W` the inverse of a covariance matrix, once `ridge` times its mean variance is added to that."""
    root = np.eye(len(matrix))
    invert_cholesky(matrix + root * (ridge * math.fsum(matrix.diagonal()) / len(matrix) + 1e-30), root)
    return root.astype(np.float32)


def strongest_directions(matrix: Floats, weights: Doubles, count: int) -> Floats:
    """Orthonormal columns that span about the first principal components, by subspace iteration."""
    directions = np.eye(matrix.shape[1], count, dtype=np.float32)
    if matrix.shape[1] <= count:
        return directions
    covariance = cross_products(matrix, matrix, weights)
    # The added diagonal changes no component, and keeps the columns apart where the rows span too few directions.
    covariance = covariance / (math.fsum(covariance.diagonal()) + 1e-30) + np.eye(len(covariance)) * 0.002
    for _ in range(_POWER_STEPS):
        directions = product(covariance.astype(np.float32), directions)
        overlaps = product(directions.T, directions).astype(np.float64)
        directions = product(directions, inverse_root(overlaps, 0).T)
    return np.ascontiguousarray(directions)
