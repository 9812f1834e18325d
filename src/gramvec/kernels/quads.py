"""Four strips at a time, for loops that keep their sums in registers and load each operand once."""

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import inline
from gramvec.kernels.strips import (
    STRIP,
    Shorts,
    Strip,
    add_products,
    four_totals,
    load_strip,
    pair_sums,
    products_of,
    repeat_pair,
    store_strip,
)

QUAD = 4
Quad = tuple[Strip, Strip, Strip, Strip]


@inline
def sums_of(value: int) -> Quad:
    return products_of(value), products_of(value), products_of(value), products_of(value)


@inline
def add_to_each(sums: Quad, quad: Quad, strip: Strip) -> Quad:
    return (
        add_products(sums[0], quad[0], strip),
        add_products(sums[1], quad[1], strip),
        add_products(sums[2], quad[2], strip),
        add_products(sums[3], quad[3], strip),
    )


@inline
def add_one_to_one(sums: Quad, a: Quad, b: Quad) -> Quad:
    return (
        add_products(sums[0], a[0], b[0]),
        add_products(sums[1], a[1], b[1]),
        add_products(sums[2], a[2], b[2]),
        add_products(sums[3], a[3], b[3]),
    )


@inline
def load_quad(array: Shorts, at: int) -> Quad:
    return (
        load_strip(array, at),
        load_strip(array, at + STRIP),
        load_strip(array, at + 2 * STRIP),
        load_strip(array, at + 3 * STRIP),
    )


@inline
def gather_quad(array: Shorts, offsets: NDArray[np.int64], first: int, column: int) -> Quad:
    return (
        load_strip(array, offsets[np.uint64(first)] + column),
        load_strip(array, offsets[np.uint64(first + 1)] + column),
        load_strip(array, offsets[np.uint64(first + 2)] + column),
        load_strip(array, offsets[np.uint64(first + 3)] + column),
    )


@inline
def repeat_pairs(array: Shorts, at: int, apart: int) -> Quad:
    return (
        repeat_pair(array, at),
        repeat_pair(array, at + apart),
        repeat_pair(array, at + 2 * apart),
        repeat_pair(array, at + 3 * apart),
    )


@inline
def store_totals(array: NDArray[np.int32], at: int, sums: Quad) -> None:
    store_strip(array, at, four_totals(pair_sums(sums[0]), pair_sums(sums[1]), pair_sums(sums[2]), pair_sums(sums[3])))
