"""Sums of rows that lie far apart in memory, for kernels. A matrix is flat, and a row is named by where it starts."""

import numpy as np

from gramvec.kernels.jit import inline
from gramvec.kernels.lanes import LANES, Floats, fma, load, prefetch, store


def flat(matrix: Floats) -> Floats:
    """Read-only, as a mapped file is, so that one compiled kernel serves both."""
    view = matrix.reshape(-1)
    view.flags.writeable = False
    return view


@inline
def fetch_row(source: Floats, start: int, dim: int) -> None:
    """Start to fetch a row that will soon be needed."""
    for at in range(start, start + dim, LANES):
        prefetch(source, at)


@inline
def add_row(weight: float, source: Floats, start: int, target: Floats, target_start: int, dim: int) -> None:
    scale, whole = np.float32(weight), dim - dim % LANES
    for at in range(0, whole, LANES):
        store(target, target_start + at, fma(scale, load(source, start + at), load(target, target_start + at)))
    for at in range(whole, dim):
        target[np.uint64(target_start + at)] += scale * source[np.uint64(start + at)]
