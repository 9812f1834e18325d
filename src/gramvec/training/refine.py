"""What is done to vectors after training. Sums run in kernels, in a fixed order."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats


@kernel
def _lengths(rows: Floats, out: Floats) -> None:
    for row in range(len(rows)):
        total = 0.0
        for value in rows[row]:
            total += value * value
        out[row] = max(math.sqrt(total), 1e-12)


def lengths(rows: Floats) -> Floats:
    out = np.empty(len(rows), np.float32)
    _lengths(rows, out)
    return out


def sum_alike(inputs: Floats, outputs: Floats) -> Floats:
    """Input plus output vectors, the outputs scaled to the inputs' mean length."""
    matrix = outputs * np.float32(math.fsum(lengths(inputs).tolist()) / math.fsum(lengths(outputs).tolist()))
    matrix += inputs
    return matrix


def center(matrix: Floats) -> None:
    matrix -= (np.add.reduce(matrix, axis=0, dtype=np.float64) / len(matrix)).astype(np.float32)


def mix(matrix: Floats, pairs: Ids, uses: NDArray[np.int64], share: float) -> None:
    raise NotImplementedError
