"""The nearest neighbours of the common tokens, among themselves.

A word lies nearest to rare words that happened to share a few passages with it. Leaning on the common words around it
moves it toward what they have in common, and so brings those words to the top of its list.
"""

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import aligned, multiply
from gramvec.kernels.rows import Rows
from gramvec.kernels.threads import in_order

_MOST_COMMON = 10_000
_LEAST_USES = 40
_NEAREST = 10
_TOKENS_A_NEIGHBOR = 100  # in a small vocabulary, the tenth nearest token is no longer near
_BLOCK, _PANEL = 256, 416  # tokens whose cosines are found at once: those fit in a core's cache


@kernel
def _keep_highest(cosines: Floats, first_row: int, first_column: int, highest: Floats, nearest: Rows) -> None:
    """Merge each row of cosines into that token's highest so far, best first. No token is its own neighbour."""
    for row in range(len(cosines)):
        values, tokens, least = highest[row], nearest[row], highest[row, -1]
        for column in range(cosines.shape[1]):
            cosine = cosines[row, np.uint64(column)]
            if cosine > least and first_column + column != first_row + row:
                place = len(values) - 1
                while place > 0 and values[place - 1] < cosine:
                    values[place], tokens[place] = values[place - 1], tokens[place - 1]
                    place -= 1
                values[place], tokens[place] = cosine, first_column + column
                least = values[-1]


def _panel(rows: Floats) -> Floats:
    columns = aligned(rows.shape[1], _PANEL)
    columns[:, : len(rows)] = rows.T
    return columns


def common_neighbors(unit: Floats, uses: NDArray[np.int64], threads: int) -> Rows:
    """Links from each common token to its nearest common tokens."""
    common = np.sort(np.argsort(-uses, kind="stable")[: min(_MOST_COMMON, np.count_nonzero(uses >= _LEAST_USES))])
    count = min(_NEAREST, len(common) // _TOKENS_A_NEIGHBOR)
    if not count:
        return np.empty((0, 2), np.int32)
    rows, starts = unit[common], range(0, len(common), _PANEL)
    panels = list(in_order(lambda start: _panel(rows[start : start + _PANEL]), starts, threads))

    def nearest_from(first: int) -> Rows:
        block = rows[first : first + _BLOCK]
        highest, nearest = np.full((len(block), count), -2, np.float32), np.empty((len(block), count), np.int32)
        cosines = aligned(len(block), _PANEL)
        for start, panel in zip(starts, panels, strict=True):
            multiply(block, panel, cosines)[:, len(common) - start :] = -2  # past the last token
            _keep_highest(cosines, first, start, highest, nearest)
        return nearest

    nearest = np.concatenate(list(in_order(nearest_from, range(0, len(common), _BLOCK), threads)))
    return np.column_stack([np.repeat(common, count), common[nearest.ravel()]]).astype(np.int32)
