"""Sums over the rows of a matrix, in a fixed order. BLAS would vary with the processor and the threads."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import Floats

Rows = NDArray[np.int32]


@inline
def _add(weight: float, source: NDArray[np.floating], target: NDArray[np.floating]) -> None:
    for k in range(len(target)):
        target[k] += weight * source[k]


@kernel
def scale_to_unit(matrix: Floats, slack: float) -> None:
    """Divide each row by its length plus `slack`."""
    for row in matrix:
        total = 0.0
        for value in row:
            total += value * value
        scale = np.float32(1 / (math.sqrt(total) + slack + 1e-30))
        for k in range(len(row)):
            row[k] *= scale


@kernel
def add_rows(links: Rows, weights: Floats, source: Floats, target: Floats) -> None:
    """For each link (i, j), add its weight times row j of `source` to row i of `target`."""
    for link in range(len(links)):
        _add(weights[link], source[links[link, 1]], target[links[link, 0]])


@kernel
def row_products(links: Rows, matrix: Floats, out: Floats) -> None:
    for link in range(len(links)):
        total = 0.0
        for k in range(matrix.shape[1]):
            total += matrix[links[link, 0], k] * matrix[links[link, 1], k]
        out[link] = total


@kernel
def invert_cholesky(matrix: NDArray[np.float64], out: NDArray[np.float64]) -> None:
    """Turn `out` from the identity into a W with W @ matrix @ W.T = 1, by elimination. Spoils `matrix`."""
    for i in range(len(matrix)):
        for j in range(i + 1, len(matrix)):
            factor = -matrix[i, j] / matrix[i, i]
            _add(factor, matrix[i, j:], matrix[j, j:])
            _add(factor, out[i, : i + 1], out[j, : i + 1])
        for k in range(i + 1):
            out[i, k] /= math.sqrt(matrix[i, i])
