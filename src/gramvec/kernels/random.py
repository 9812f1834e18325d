"""Random numbers as a hash of (key, position), so that no result depends on who draws them."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline


def random_key(*parts: int | str) -> np.uint64:
    """An independent key for each use, such as `random_key(seed, "shuffle", epoch)`."""
    return np.uint64(int.from_bytes(hashlib.sha256(" ".join(map(str, parts)).encode()).digest()[:8], "little"))


def permutation(key: np.uint64, size: int) -> NDArray[np.int64]:
    """The numbers below `size` in a random order."""
    with np.errstate(over="ignore"):
        draws: NDArray[np.uint64] = draw.py_func(key, np.arange(size))  # type: ignore[attr-defined]
    return draws.argsort(kind="stable")


@inline
def draw(key: np.uint64, position: int) -> np.uint64:
    """64 random bits: SplitMix64's output at a position."""
    bits = key + np.uint64(position) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def below(bits: np.uint64, limit: int) -> int:
    """An integer from 0 to limit - 1, made of the high half of the bits."""
    return np.int64(((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))  # type: ignore[return-value]


@inline
def fraction(bits: np.uint64) -> np.float32:
    """A number in [0, 1), made of the low 24 bits."""
    return np.float32(np.int32(bits & np.uint64(0xFFFFFF))) * np.float32(2.0**-24)
