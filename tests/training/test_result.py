import numpy as np
import pytest

from gramvec.training.result import packed


@pytest.mark.parametrize(("dim", "share"), [(5, 1), (16, 1), (5, 0.9), (16, 0.5), (1, 1)])
def test_packing_gives_the_rows_and_spares_the_other_matrix(dim, share):
    draw = np.random.default_rng(1)
    weights, rows = draw.random((2, 700, 16), np.float32), draw.random(700) < share
    before = weights.copy()
    result = packed(weights[0, :, :dim], rows)
    assert result.flags.c_contiguous and np.shares_memory(result, weights)
    assert np.array_equal(result, before[0, rows, :dim]) and np.array_equal(weights[1], before[1])
