import numba
import numpy as np
import pytest

from gramvec.kernels.alias import alias_table
from gramvec.kernels.lanes import LANES, load, pack, packed_totals, store, total, totals
from gramvec.kernels.maths import log, logistic, portable_log
from gramvec.kernels.random import permutation, random_key


@numba.njit
def apply_all(x, positive, logs, losses, slopes, sums):
    for at in range(0, len(x), LANES):
        store(logs, at, log(load(positive, at)))
        loss, slope = logistic(load(x, at))
        store(losses, at, loss)
        store(slopes, at, slope)
        sums[LANES + at // LANES] = total(load(x, at))
    store(sums, 0, totals(x, 0))


def test_lanes_agree_with_numpy():
    x = np.linspace(-30, 30, LANES * LANES, dtype=np.float32)
    positive = np.exp(x)
    logs, losses, slopes, sums = (np.zeros_like(x) for _ in range(4))
    apply_all(x, positive, logs, losses, slopes, sums)
    assert logs == pytest.approx(x, abs=1e-5)
    assert losses == pytest.approx(np.logaddexp(0, -x), abs=1e-5)
    assert slopes == pytest.approx(1 / (1 + positive), abs=1e-5)
    assert sums[:LANES] == pytest.approx(x.reshape(LANES, -1).sum(axis=1), rel=1e-5)
    assert (sums[:LANES] == sums[LANES : 2 * LANES]).all()


@numba.njit
def total_in_pairs(x, y, packed, sums):
    for at in range(0, len(x), LANES):
        store(packed, at, pack(load(x, at), load(y, at)))
    of_x, of_y = packed_totals(packed, 0)
    store(sums, 0, of_x)
    store(sums, LANES, of_y)


def test_packed_totals_add_neighbours_first():
    expected = np.random.default_rng(1).standard_normal((2, LANES * LANES), np.float32)
    sums = np.zeros(2 * LANES, np.float32)
    total_in_pairs(*expected, np.zeros_like(expected[0]), sums)
    while expected.size > len(sums):
        expected = expected[:, ::2] + expected[:, 1::2]
    assert sums.tolist() == expected.ravel().tolist()


def test_portable_log():
    values = np.geomspace(1e-20, 1e20, 1001)
    assert portable_log(values) == pytest.approx(np.log(values), abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_alias_table_gives_each_entry_its_chance(seed):
    weights = np.random.default_rng(seed).permutation(np.r_[1e9 / np.arange(1, 3000) ** seed, 0])
    table = alias_table(weights)
    stay = table[:, 0] / 2**32
    chances = (stay + np.bincount(table[:, 1], 1 - stay, len(weights))) / len(weights)
    assert chances == pytest.approx(weights / weights.sum(), rel=1e-6, abs=1e-12)


def test_permutations_depend_on_the_key_alone():
    first, again, other = (permutation(random_key(seed), 100).tolist() for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == list(range(100))
