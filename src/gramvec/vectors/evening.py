"""A map that makes a model's directions equally strong, so that no common topic outweighs the rest of a text."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.product import product
from gramvec.vectors.contents import Matrix

_BLOCK = 1024
_SHRINKAGE = 0.1  # times the mean strength; more where the rows are too few to tell
_TOLERANCE, _MOST_STEPS = 1e-3, 40


def evening_map(matrix: Matrix, rows: NDArray[np.intp], weights: NDArray[np.float64]) -> Matrix:
    """The inverse root of the rows' weighted second moment. Of all whitenings, it turns vectors the least."""
    dim = matrix.shape[1]
    moment = np.zeros((dim, dim), np.float32)
    for first in range(0, len(rows), _BLOCK):
        some = matrix[rows[first : first + _BLOCK]]
        moment += product(some.T * weights[first : first + _BLOCK].astype(np.float32), some)
    strength = math.fsum(moment.diagonal().tolist()) / dim
    if not strength:
        return np.eye(dim, dtype=np.float32)
    shrinkage = _SHRINKAGE + 5 * dim / len(rows)
    return _inverse_root((moment / strength + shrinkage * np.eye(dim, dtype=np.float32)) / (1 + shrinkage))


def _inverse_root(moment: Matrix) -> Matrix:
    """By Newton and Schulz's iteration, which needs only products. LAPACK would vary with the processor and threads."""
    identity = np.eye(len(moment), dtype=np.float32)
    bound = float(np.abs(moment).sum(axis=1).max())  # no eigenvalue is larger
    root, inverse_root = moment / bound, identity
    for _ in range(_MOST_STEPS):
        error = identity - product(inverse_root, root)
        if np.abs(error).max() < _TOLERANCE:
            break
        step = identity + error / 2
        root, inverse_root = product(root, step), product(step, inverse_root)
    return inverse_root / math.sqrt(bound)
