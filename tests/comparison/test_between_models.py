"""Aligning two models, and comparing a model's seeds."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group
from stages import stage

from gramvec import GramvecError, Vectors, align
from gramvec.comparison import alignment, stability


def random_vectors(rows=300, dim=40, seed=0):
    matrix = np.random.default_rng(seed).standard_normal((rows, dim)) * np.geomspace(3, 0.1, dim)
    return Vectors([f"w{row} x" for row in range(rows)], matrix, counts=np.arange(rows, 0, -1))


def test_the_turn_is_scipys():
    first = random_vectors()
    matrix = (first.matrix + 0.3 * random_vectors(seed=1).matrix) @ ortho_group.rvs(40, random_state=0)
    second = Vectors([*(token.replace(" ", "_") for token in first.tokens[:0:-1]), "own"], matrix[::-1])
    turn = orthogonal_procrustes(second.unit[:-1], first.unit[:0:-1])[0]
    aligned = align(first, second)
    assert aligned.tokens == second.tokens and aligned.meta["alignment"]["shared"] == 299
    np.testing.assert_allclose(aligned.matrix, second.matrix @ turn, atol=2e-3)


@pytest.mark.parametrize("unused", [0, 5])
def test_fewer_dimensions_keep_their_cosines(unused):
    wide, narrow = random_vectors(), random_vectors(dim=20, seed=1)
    narrow.matrix[:-1, :unused] = 0  # the shared tokens need not span the space
    narrow.tokens[-1] = "own"
    aligned = align(wide, narrow).matrix
    np.testing.assert_allclose(aligned @ aligned.T, narrow.matrix @ narrow.matrix.T, atol=1e-3)


def test_what_cannot_be_aligned_gets_a_message():
    with pytest.raises(GramvecError, match="more dimensions first"):
        align(random_vectors(dim=20), random_vectors())
    with pytest.raises(GramvecError, match="share 30 tokens, but it takes 40"):
        align(random_vectors(), random_vectors(rows=30))


def test_stability_is_the_share_of_neighbours_that_two_seeds_share(tmp_path, monkeypatch):
    for name, value in {"TERMS": 90, "_QUERIES": 40, "_ROWS": 128}.items():
        monkeypatch.setattr(stability, name, value)
    base, files, near = random_vectors(), [], []
    for seed in (1, 2, 3):
        vectors = Vectors(base.tokens, base.matrix + 0.2 * random_vectors(seed=seed).matrix, counts=base.counts)
        vectors.save(file := tmp_path / f"{seed}.safetensors")
        files.append(file)
        near.append([set(row) for row in np.argsort(2 * np.eye(300) - vectors.unit @ vectors.unit.T)[:90, :10]])
    table = pd.read_csv(stage(stability.measure_stability, tmp_path, seeds=files))
    expected = [np.mean([len(a & b) / 10 for a, b in combinations(sets, 2)]) for sets in zip(*near, strict=True)]
    np.testing.assert_allclose(table["stability"], expected, atol=1e-4)
    assert set(table["stable_neighbors"][7].split(", ")) == {
        base.tokens[row] for row in near[0][7] & near[1][7] & near[2][7]
    }
    with pytest.raises(GramvecError, match="set `seeds` to 2 or more"):
        stage(stability.measure_stability, tmp_path, seeds=files[:1])


def test_aligning_gives_the_same_bytes_on_any_threads(monkeypatch):
    monkeypatch.setattr(alignment, "_BLOCK", 32)
    first, second = random_vectors(), random_vectors(seed=1)
    assert align(first, second, threads=1).matrix.tobytes() == align(first, second, threads=2).matrix.tobytes()
