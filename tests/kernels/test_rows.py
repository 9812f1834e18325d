import numpy as np
import pytest

from gramvec.kernels.rows import row_products, scale_to_unit


def sums_in_order(products):
    return products.astype(np.float64).cumsum(axis=1)[:, -1]


@pytest.mark.parametrize("count", [0, 1, 4, 7])
def test_rows_are_summed_in_order_however_many_they_are(count):
    draw = np.random.default_rng(count)
    matrix, links = draw.standard_normal((9, 37), np.float32), draw.integers(0, 9, (count, 2), np.int32)
    row_products(links, matrix, products := np.empty(count, np.float32))
    assert np.array_equal(products, sums_in_order(matrix[links[:, 0]] * matrix[links[:, 1]]).astype(np.float32))

    expected = matrix.copy()
    expected[:count] *= (1 / (np.sqrt(sums_in_order(matrix * matrix)) + 0.5)).astype(np.float32)[:count, None]
    scale_to_unit(matrix[:count], 0.5)
    assert np.array_equal(matrix, expected)
