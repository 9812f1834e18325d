"""Sums over the rows of a matrix, in a fixed order. BLAS would vary with the processor and the threads."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import Floats

Rows = NDArray[np.int32]
Four = tuple[int, int, int, int]


@inline
def _add(weight: float, source: NDArray[np.floating], target: NDArray[np.floating]) -> None:
    for k in range(len(target)):
        target[k] += weight * source[k]


@inline
def _four_from(first: int, count: int) -> Four:
    """At the end of `count` places, the last is repeated."""
    return first, min(first + 1, count - 1), min(first + 2, count - 1), min(first + 3, count - 1)


@inline
def _four_products(matrix: Floats, left: Four, right: Four) -> tuple[float, float, float, float]:
    """Each addition to a sum waits for the one before, so four sums take little longer than one."""
    a = b = c = d = 0.0
    for k in range(np.uint64(matrix.shape[1])):
        a += matrix[left[0], k] * matrix[right[0], k]
        b += matrix[left[1], k] * matrix[right[1], k]
        c += matrix[left[2], k] * matrix[right[2], k]
        d += matrix[left[3], k] * matrix[right[3], k]
    return a, b, c, d


@kernel
def scale_to_unit(matrix: Floats, slack: float) -> None:
    """Divide each row by its length plus `slack`."""
    for first in range(0, len(matrix), 4):
        rows = _four_from(first, len(matrix))
        squares = _four_products(matrix, rows, rows)
        for i in range(min(4, len(matrix) - first)):
            row, scale = matrix[first + i], np.float32(1 / (math.sqrt(squares[i]) + slack + 1e-30))
            for k in range(len(row)):
                row[k] *= scale


@kernel
def add_rows(links: Rows, weights: Floats, source: Floats, target: Floats) -> None:
    """For each link (i, j), add its weight times row j of `source` to row i of `target`."""
    for link in range(len(links)):
        _add(weights[link], source[links[link, 1]], target[links[link, 0]])


@kernel
def row_products(links: Rows, matrix: Floats, out: Floats) -> None:
    for first in range(0, len(links), 4):
        a, b, c, d = _four_from(first, len(links))
        left = links[a, 0], links[b, 0], links[c, 0], links[d, 0]
        right = links[a, 1], links[b, 1], links[c, 1], links[d, 1]
        out[a], out[b], out[c], out[d] = _four_products(matrix, left, right)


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
