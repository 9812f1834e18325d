"""Arrays that are kept from one chunk's plan to the next. Fresh memory would take as long as the planning."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_SPARE = 1.1  # chunks differ a little in size


class Buffers:
    def __init__(self) -> None:
        self._kept: dict[str, NDArray[Any]] = {}

    def take(self, name: str, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
        """It holds zeros at first, and later whatever the last taker of this name left in it."""
        size = math.prod(shape)
        if name not in self._kept or len(self._kept[name]) < size:
            self._kept[name] = np.zeros(int(size * _SPARE), dtype)
        return self._kept[name][:size].reshape(shape)
