"""What this machine can do at best: multiply-adds of floats, and updates of rows in a table of a given size."""

import time
from collections.abc import Callable

import numba
import numpy as np

from gramvec.kernels.lanes import LANES, aligned_zeros, fma, load, prefetch, store
from gramvec.kernels.threads import in_order

_ROUNDS, _AHEAD = 50_000_000, 8
_SUMS = 7  # as many as the registers of AVX2 hold


@numba.njit(nogil=True)
def _multiply_add(numbers):
    factor = load(numbers, _SUMS * LANES)
    for _ in range(_ROUNDS):
        for at in range(0, _SUMS * LANES, LANES):  # LLVM keeps these in registers
            store(numbers, at, fma(load(numbers, at), factor, factor))


@numba.njit(nogil=True)
def _update_rows(table, rows, width):
    for turn in range(len(rows) - _AHEAD):
        for k in range(0, width, LANES):
            prefetch(table, rows[turn + _AHEAD] * width + k)
            store(table, rows[turn] * width + k, load(table, rows[turn] * width + k) + 1.0)


def least_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return min(once() for _ in range(repeats))


def multiply_adds_a_second(threads: int) -> float:
    numbers = [aligned_zeros((_SUMS + 1) * LANES) for _ in range(threads)]
    return threads * _ROUNDS * _SUMS * LANES / least_seconds(lambda: list(in_order(_multiply_add, numbers, threads)))


def bytes_a_second(threads: int, row_bytes: int, table_bytes: int, skewed: bool = False) -> float:
    """Each thread reads and writes back random rows of a table of its own. Long rows make that a plain stream.

    If skewed, the chance of row n falls as n ** -0.75, much as that of words does.
    """
    count, width = 2**30 // max(row_bytes, 256), row_bytes // 4
    rows = (np.random.default_rng(0).random(count) ** (4 if skewed else 1) * (table_bytes // row_bytes)).astype(int)
    tables = [aligned_zeros(table_bytes // 4) for _ in range(threads)]
    seconds = least_seconds(lambda: list(in_order(lambda table: _update_rows(table, rows, width), tables, threads)))
    return threads * count * row_bytes / seconds
