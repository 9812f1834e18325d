"""Drawing from any discrete distribution in constant time, by Walker's alias method."""

import math

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.random import below

AliasTable = NDArray[np.uint32]  # rows of (chance to stay, out of 2**32; the other choice)


@kernel
def _fill(shares: NDArray[np.float64], table: AliasTable) -> None:
    """Pair each light entry with a heavy one. A heavy entry that turns light behind the scan is served at once."""
    heavy = 0
    for scanned in range(len(shares)):
        light = scanned
        while light <= scanned and shares[light] < 1:
            while heavy < len(shares) and shares[heavy] < 1:
                heavy += 1
            if heavy == len(shares):
                return  # what is left is 1 but for rounding
            table[light, 0] = shares[light] * 2.0**32
            table[light, 1] = heavy
            shares[heavy] -= 1 - shares[light]
            light = heavy


def alias_table(weights: NDArray[np.float64]) -> AliasTable:
    table = np.repeat(np.arange(len(weights), dtype=np.uint32), 2).reshape(-1, 2)
    _fill(weights * (len(weights) / math.fsum(weights)), table)
    return table


@inline
def choose(table: AliasTable, bits: np.uint64) -> int:
    entry = below(bits, len(table))
    other = np.int64(table[np.uint64(entry), 1])
    return entry if bits & np.uint64(0xFFFFFFFF) < table[np.uint64(entry), 0] else other  # type: ignore[return-value]
