"""What a vector file holds. Readers and writers know only this, so that `Vectors` can stand on them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Contents(NamedTuple):
    """The arguments of `Vectors`, in their order."""

    tokens: list[str]
    matrix: Matrix
    kinds: NDArray[np.str_]
    counts: NDArray[np.int64] | None
    scores: NDArray[np.float64] | None
    meta: dict[str, Any]
