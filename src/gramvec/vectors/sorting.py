"""Sorting hashes by radix, which is several times as fast as numpy's sort and can be shared among threads.

The caller first deals the hashes into PILES by `pile_of`. Each pile then fits the cache, and is sorted by itself.
"""

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel

Hashes = NDArray[np.uint64]

_PILE_BITS, _DIGIT_BITS = 8, 11
PILES = 2**_PILE_BITS
_DIGITS = 2**_DIGIT_BITS
_FEW = 64  # hashes, which are not worth counting


@inline
def pile_of(value: np.uint64) -> np.uint64:
    return value >> np.uint64(64 - _PILE_BITS)


def sort_piles(hashes: Hashes, bounds: NDArray[np.intp]) -> None:
    """Sort the piles between these bounds. It is quick if hashes that agree in their high half are already in order."""
    _sort_piles(hashes, bounds, np.empty(np.diff(bounds).max(initial=0), np.uint64), np.empty(_DIGITS, np.uint32))


@kernel
def _sort_piles(hashes: Hashes, bounds: NDArray[np.intp], spare: Hashes, places: NDArray[np.uint32]) -> None:
    for number in range(len(bounds) - 1):
        pile = hashes[bounds[number] : bounds[number + 1]]
        if len(pile) > _FEW:
            _sort_by_digit(pile, np.uint64(64 - _PILE_BITS - 2 * _DIGIT_BITS), places, spare)
            _sort_by_digit(spare[: len(pile)], np.uint64(64 - _PILE_BITS - _DIGIT_BITS), places, pile)
        _sort_by_insertion(pile)


@inline
def _sort_by_digit(source: Hashes, shift: np.uint64, places: NDArray[np.uint32], target: Hashes) -> None:
    mask, place = np.uint64(_DIGITS - 1), 0
    places[:] = 0
    for at in range(len(source)):
        places[source[at] >> shift & mask] += 1
    for digit in range(_DIGITS):
        places[digit], place = place, place + places[digit]
    for at in range(len(source)):
        value = source[at]
        target[places[value >> shift & mask]] = value
        places[value >> shift & mask] += 1


@inline
def _sort_by_insertion(values: Hashes) -> None:
    for end in range(1, len(values)):
        at, value = end, values[np.uint64(end)]
        if values[np.uint64(at - 1)] > value:
            while at and values[at - 1] > value:
                values[at] = values[at - 1]
                at -= 1
            values[at] = value
