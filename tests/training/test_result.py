import numpy as np
import pytest

from gramvec.training.result import keep_rows


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_kept_rows_equal_a_copy_of_them(share):
    matrix = np.random.default_rng(0).random((1000, 7), np.float32)
    kept = np.random.default_rng(1).random(1000) < share
    expected = matrix[kept]
    assert np.array_equal(keep_rows(matrix, kept), expected)
