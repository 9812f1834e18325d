"""What this machine can do at best: multiply-adds, and updates of rows in a table of a given size."""

import time
from collections.abc import Callable

import numba
import numpy as np

from gramvec.kernels.lanes import LANES, aligned_zeros, load, prefetch, store
from gramvec.kernels.strips import BLOCK, STRIP, fma_block, load_block, load_strip, store_block
from gramvec.kernels.threads import in_order

_ROUNDS, _AHEAD = 50_000_000, 8


@numba.njit(nogil=True)
def _multiply_add(numbers):
    sums, factor = load_block(numbers, 0), load_strip(numbers, BLOCK * LANES)
    for _ in range(_ROUNDS):
        sums = fma_block(sums, factor, factor)
    store_block(numbers, 0, sums)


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
    numbers = [aligned_zeros(4 * BLOCK * LANES) for _ in range(threads)]
    return threads * _ROUNDS * BLOCK * STRIP / least_seconds(lambda: list(in_order(_multiply_add, numbers, threads)))


def bytes_a_second(threads: int, row_bytes: int, table_bytes: int, skewed: bool = False) -> float:
    """Each thread reads and writes back random rows of a table of its own. Long rows make that a plain stream.

    If skewed, the chance of row n falls as n ** -0.75, much as that of words does.
    """
    count, width = 2**30 // max(row_bytes, 256), row_bytes // 4
    rows = (np.random.default_rng(0).random(count) ** (4 if skewed else 1) * (table_bytes // row_bytes)).astype(int)
    tables = [aligned_zeros(table_bytes // 4) for _ in range(threads)]
    seconds = least_seconds(lambda: list(in_order(lambda table: _update_rows(table, rows, width), tables, threads)))
    return threads * count * row_bytes / seconds
