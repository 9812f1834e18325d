"""A matrix product whose sums run in one order, so that no score depends on BLAS, threads or the processor."""

import numpy as np

from gramvec.kernels.jit import inline, kernel
from gramvec.kernels.lanes import LANES, Floats, Lanes, aligned_zeros, fma, load, padded, splat, store
from gramvec.kernels.strips import STRIP

TILE = 2 * LANES  # the fewest columns that a product may have
_ROWS = 4 if STRIP == 2 * LANES else 2  # of a tile; only AVX-512 has the registers for four


def aligned(rows: int, columns: int) -> Floats:
    return aligned_zeros(rows * columns).reshape(rows, columns)


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right`, for any shapes."""
    columns = right.shape[1]
    wide = aligned(len(right), max(TILE, padded(columns)))
    wide[:, :columns] = right
    return multiply(np.ascontiguousarray(left), wide, aligned(len(left), wide.shape[1]))[:, :columns]


def multiply(left: Floats, right: Floats, out: Floats) -> Floats:
    """Write `left @ right` into `out`. `left` may be a transposed view; the other two are contiguous."""
    rows, columns = out.shape
    if left.shape != (rows, len(right)) or right.shape[1] != columns or columns < TILE:
        raise ValueError(f"cannot multiply {left.shape} by {right.shape} into {out.shape}")
    if not (right.flags.c_contiguous and out.flags.c_contiguous):
        raise ValueError("the right factor and the result must be contiguous")
    _multiply(left, right, out)
    return out


@kernel
def _multiply(left: Floats, right: Floats, out: Floats) -> None:
    """By tiles of _ROWS rows and TILE columns, held in registers. At an edge, a tile redoes part of the one before."""
    rows, columns = out.shape
    for start in range(0, columns, TILE):
        column = min(start, columns - TILE)
        for i in range(0, rows, _ROWS):
            j, k, m = min(i + 1, rows - 1), min(i + 2, rows - 1), min(i + 3, rows - 1)
            sum_i = sum_j = sum_k = sum_m = splat(0.0), splat(0.0)
            for at in range(np.uint64(len(right))):
                offset = np.int64(at) * columns + column
                factors = load(right, offset), load(right, offset + LANES)
                sum_i = _add_scaled(sum_i, left[np.uint64(i), at], factors)
                sum_j = _add_scaled(sum_j, left[np.uint64(j), at], factors)
                if _ROWS == 4:
                    sum_k = _add_scaled(sum_k, left[np.uint64(k), at], factors)
                    sum_m = _add_scaled(sum_m, left[np.uint64(m), at], factors)
            _store_both(out, i * columns + column, sum_i)
            _store_both(out, j * columns + column, sum_j)
            if _ROWS == 4:
                _store_both(out, k * columns + column, sum_k)
                _store_both(out, m * columns + column, sum_m)


@inline
def _add_scaled(sums: tuple[Lanes, Lanes], scale: float, factors: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    return fma(scale, factors[0], sums[0]), fma(scale, factors[1], sums[1])


@inline
def _store_both(out: Floats, offset: int, sums: tuple[Lanes, Lanes]) -> None:
    store(out, offset, sums[0])
    store(out, offset + LANES, sums[1])
