import numpy as np
import pytest
from stages import JOB, tiles_of, tokens_of, topic_purity, topical_text

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.lanes import LANES
from gramvec.kernels.random import permutation, random_key
from gramvec.settings import Model
from gramvec.training.epochs import fill_uniform
from gramvec.training.glove.fit import fit_glove

MODEL = Model(method="glove", dim=20, epochs=2, rate=0.1, x_max=5)


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glove")
    signals = tokens_of(folder, topical_text(), phrases=False)
    return signals, tiles_of(folder, signals, 5)


def naive_glove(tiles, model):
    stripes = tiles.stripes
    rows = -(-tiles.size // stripes) * stripes
    start = np.zeros((2 * rows, model.dim), np.float32)
    fill_uniform(start, np.arange(2 * rows), model.dim, random_key(model.seed, "start"), 0.5 / model.dim)
    v, bias, sums, bias_sums, losses = start.astype(float), np.zeros(2 * rows), np.ones(2 * rows), np.ones(2 * rows), []
    for epoch in range(model.epochs):
        losses.append(0)
        for diagonal in permutation(random_key(model.seed, "diagonals", epoch), stripes):
            for across in range(stripes):
                words, contexts, counts = tiles.stripe(across)
                tile = np.flatnonzero(contexts % stripes == (across + diagonal) % stripes)
                for batch in np.split(tile, range(LANES, len(tile), LANES)):
                    i, j, x = words[batch], rows + contexts[batch], counts[batch]
                    error = (v[i] * v[j]).sum(axis=1) + bias[i] + bias[j] - np.log(x + (model.target == "log1p"))
                    weight = np.minimum(1, x / model.x_max) ** 0.75
                    slope = weight * error
                    losses[-1] += (slope * error).sum() / 2 / tiles.counts.sum()
                    steps = [
                        error * np.minimum(model.rate * weight / np.sqrt(sums[side]), 2 / (v[other] ** 2).sum(axis=1))
                        for side, other in ((i, j), (j, i))
                    ]
                    for side, other in ((i, j), (j, i)):
                        np.add.at(sums, side, ((model.rate * slope[:, None] * v[other]) ** 2).mean(axis=1))
                        np.add.at(bias, side, -slope / np.sqrt(bias_sums[side] + slope**2))
                        np.add.at(bias_sums, side, slope**2)
                    for a, b, word_step, context_step in zip(i, j, *steps, strict=True):
                        v[a], v[b] = v[a] - word_step * v[b], v[b] - context_step * v[a]
    return (v[:rows] + v[rows:])[: tiles.size], losses


@pytest.mark.parametrize(("target", "rate", "dim"), [("log", 0.1, 20), ("log1p", 0.3, 17), ("log", 0.1, 16)])
def test_equals_a_naive_version(counted, target, rate, dim):
    model = MODEL.model_copy(update={"target": target, "rate": rate, "dim": dim})
    (matrix, losses), (expected, expected_losses) = fit_glove(counted[1], model, JOB), naive_glove(counted[1], model)
    assert np.abs(matrix - expected).max() < 1e-4
    assert losses == pytest.approx(expected_losses, rel=1e-3)


def test_learns_topics_with_the_same_bytes_on_any_threads(counted):
    model = MODEL.model_copy(update={"epochs": 25})
    results = [fit_glove(counted[1], model, Job(threads=threads)) for threads in (1, 2, 5)]
    assert len({(matrix.tobytes(), tuple(losses)) for matrix, losses in results}) == 1
    assert topic_purity(counted[0].tokens, results[0][0]) > 0.75  # chance is 1 in 8


def test_divergence_stops_with_advice(counted):
    with pytest.raises(GramvecError, match=r"diverged in epoch 1 .*lower the rate"):
        fit_glove(counted[1], MODEL.model_copy(update={"rate": 500}), JOB)


def test_no_records(tmp_path):
    text = "".join(f"{'ab'[line % 2]} rare{line}\n" for line in range(10))
    with pytest.raises(GramvecError, match="share a window"):
        fit_glove(tiles_of(tmp_path, tokens_of(tmp_path, text, min_count=2), 5), MODEL, JOB)
