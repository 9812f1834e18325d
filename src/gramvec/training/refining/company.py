"""The nearest neighbours of the common tokens, among themselves.

A word lies nearest to rare words that happened to share a few passages with it. Leaning on the common words around it
moves it toward what they have in common, and so brings those words to the top of its list.
"""

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats, padded
from gramvec.kernels.product import TILE, aligned, multiply
from gramvec.kernels.rows import Rows
from gramvec.kernels.threads import in_order

_MOST_COMMON = 10_000
_LEAST_USES = 40
_NEAREST = 10
_TOKENS_A_NEIGHBOR = 100  # in a small vocabulary, the tenth nearest token is no longer near
_BLOCK = 256


@kernel
def _keep_highest(cosines: Floats, first: int, count: int, nearest: Rows) -> None:
    """For each row of cosines, the best of its first `count` columns, best first. Row i is token `first + i`."""
    for row in range(len(cosines)):
        own, best, filled = cosines[row], nearest[row], 0
        least = np.float32(-2)
        for column in range(count):
            if own[column] > least and column != first + row:
                filled = min(filled + 1, len(best))
                place = filled - 1
                while place > 0 and own[best[place - 1]] < own[column]:
                    best[place] = best[place - 1]
                    place -= 1
                best[place] = column
                if filled == len(best):
                    least = own[best[-1]]


def neighbor_bytes(tokens: int) -> int:
    """What each thread needs."""
    return 4 * _BLOCK * min(tokens, _MOST_COMMON)


def common_neighbors(unit: Floats, uses: NDArray[np.int64], threads: int) -> Rows:
    """Links from each common token to its nearest common tokens."""
    common = np.sort(np.argsort(-uses, kind="stable")[: min(_MOST_COMMON, np.count_nonzero(uses >= _LEAST_USES))])
    count = min(_NEAREST, len(common) // _TOKENS_A_NEIGHBOR)
    if not count:
        return np.empty((0, 2), np.int32)
    rows, columns = unit[common], aligned(unit.shape[1], max(TILE, padded(len(common))))
    columns[:, : len(common)] = rows.T

    def nearest_from(first: int) -> Rows:
        block = rows[first : first + _BLOCK]
        nearest = np.empty((len(block), count), np.int32)
        _keep_highest(multiply(block, columns, aligned(len(block), columns.shape[1])), first, len(common), nearest)
        return nearest

    nearest = np.concatenate(list(in_order(nearest_from, range(0, len(common), _BLOCK), threads)))
    return np.column_stack([np.repeat(common, count), common[nearest.ravel()]]).astype(np.int32)
