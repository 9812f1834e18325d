import csv
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import lattice_of

from gramvec.errors import GramvecError
from gramvec.evaluation.network import Network, Parameter, Sentences
from gramvec.evaluation.reviews import Review, Reviews, read_reviews
from gramvec.evaluation.sentiment import Recipe, drop_words, run, score_sentiment, word_tokenizer
from gramvec.job import Job
from gramvec.kernels.product import multiply
from gramvec.report.records import read_scores
from gramvec.vectors.vectors import Vectors

SMALL = Recipe(hidden=(16,), layer_rate=0.05, embedding_rate=0.1)


def write_trees(folder, **splits):
    folder.mkdir()
    for name, reviews in splits.items():
        trees = [f"({label} {' '.join(f'(2 {word})' for word in text.split())})\n" for text, label in reviews]
        (folder / f"{name}.txt").write_text("".join(trees))
    return folder


@given(st.integers(1, 11), st.integers(1, 40), st.integers(32, 100), st.booleans())
def test_product_equals_numpys(rows, inner, columns, transposed):
    random = np.random.default_rng(0)
    left, right = random.random((rows, inner), np.float32), random.random((inner, columns), np.float32)
    out = np.full((rows + 1, columns), -1, np.float32)
    multiply(np.asfortranarray(left) if transposed else left, right, out[:rows])
    np.testing.assert_allclose(out[:rows], left @ right, rtol=1e-5)
    assert (out[rows] == -1).all()


def naive_loss(embedding, layers, batch):
    loss = 0
    for start, end, label in zip(batch.bounds, batch.bounds[1:], batch.labels, strict=False):
        units = embedding[batch.ids[start:end]].sum(axis=0) / max(end - start, 1)
        for at, weights in enumerate(layers):
            units = weights @ np.append(np.maximum(units, 0) if at else units, 1)
        loss += np.log(np.exp(units).sum()) - units[label]
    return loss


def test_gradients_equal_finite_differences_of_a_naive_network():
    random, sizes = np.random.default_rng(0), (5, 7, 6)
    network = Network(random.normal(size=(9, 5)), sizes[1:], 3, random)
    for layer, size in zip(network.layers, sizes, strict=True):
        layer.values[:, size] = random.normal(size=len(layer.values)) / 4
    network.find_gradients(Sentences(np.arange(32) % 9, np.arange(33), np.zeros(32, int)))  # must leave no trace
    batch = Sentences(np.array([0, 3, 3, 8, 1, 0, 5]), np.array([0, 4, 4, 5, 7]), np.array([2, 0, 1, 1]))
    network.find_gradients(batch)
    parameters, widths = [network.embedding, *network.layers], [5, 6, 8, 7]
    values = [parameter.values[:, :width].astype(float) for parameter, width in zip(parameters, widths, strict=True)]
    for parameter, matrix in zip(parameters, values, strict=True):
        expected, found = np.zeros((2, *parameter.values.shape))
        for place in np.ndindex(matrix.shape):
            for step in (1e-6, -1e-6):
                matrix[place] += step
                expected[place] += naive_loss(values[0], values[1:], batch) / (2 * step)
                matrix[place] -= step
        found[parameter.rows] = parameter.gradient[: len(parameter.rows)]
        assert np.abs(expected).max() > 0.01
        np.testing.assert_allclose(found, expected, atol=1e-5)


def test_adagrad_steps_only_the_given_rows():
    parameter = Parameter(np.ones((3, 16)), 16)
    parameter.rows = np.array([2])
    for slope in (30, -40):
        parameter.gradient[0] = slope
        parameter.step(0.5)
    np.testing.assert_allclose(parameter.values.T, [[1, 1, 1 - 0.5 * 30 / 30 + 0.5 * 40 / 50]] * 16, rtol=1e-5)


def test_word_dropout_empties_no_sentence():
    bounds = np.r_[np.arange(100), 99, 5099]
    dropped = drop_words(Sentences(np.arange(5099), bounds, np.zeros(101, int)), 0.3, np.random.default_rng(0))
    assert np.diff(dropped.bounds).tolist() == [1] * 99 + [0, pytest.approx(3500, abs=120)]
    assert dropped.ids[:99].tolist() == list(range(99))


def test_given_vectors_carry_over_to_words_never_trained_on():
    seen = [Review("a good film", 1), Review("a bad film", 0)] * 50
    reviews = Reviews(2, seen, seen, [Review("a fine film", 1), Review("a poor film", 0)])
    vectors = Vectors(["good", "Fine", "bad", "poor"], [[90, 10], [80, 20], [-90, 10], [-80, 20]])
    given, random = (run(reviews, word_tokenizer(model), model, 8, 1, SMALL) for model in (vectors, None))
    assert (given.dim, given.coverage, given.accuracy) == (2, pytest.approx(100 / 3), 100)
    assert (random.dim, random.coverage, random.dev, random.accuracy) == (8, 0, 100, 50)


def test_the_best_epoch_on_dev_is_kept_and_test_labels_choose_nothing():
    random = np.random.default_rng(0)
    noise = [Review(f"w{a} w{b}", int(label % 2)) for a, b, label in random.integers(60, size=(400, 3))]
    dev, flipped = noise[300:], [Review(text, 1 - label) for text, label in noise[300:]]
    same, other = (
        run(Reviews(2, noise[:300], dev, test), word_tokenizer(None), None, 8, 1, SMALL) for test in (dev, flipped)
    )
    assert same.accuracy == same.dev
    assert other == same._replace(accuracy=100 - same.accuracy)


def test_treebank_tokens_are_rejoined_for_our_models():
    ours = Vectors(["x"], [[1]], meta={"settings": {"normalize": "words"}})
    assert word_tokenizer(ours)("It does n't work .", 0) == ["it", "doesn't", "work"]
    assert word_tokenizer(None)("It does n't work .", 0) == ["it", "does", "n't", "work", "."]


def test_grams_tell_apart_what_a_bag_of_words_cannot(tmp_path):
    grams = lattice_of(tmp_path, "not good\nnot bad\n" * 50, ranking="frequency").folder
    reviews = [("not good , bad", 0), ("not bad , good", 4)] * 100
    trees = write_trees(tmp_path / "trees", train=reviews, dev=reviews, test=reviews)
    runs = {"words": (None, 1), "grams": (grams, 1), "threads": (grams, 2)}
    for name, (folder, threads) in runs.items():
        score_sentiment(tmp_path / name, Job(threads), sentences=trees, grams=folder, dim=20, seeds=[1, 2])
    assert [row["accuracy"] for row in read_scores(tmp_path / "words")] == [50, 50]
    assert [(row["seed"], row["accuracy"] > 85) for row in read_scores(tmp_path / "grams")] == [(1, True), (2, True)]
    assert (tmp_path / "grams").read_bytes() == (tmp_path / "threads").read_bytes()


def test_trees_give_their_leaves_and_root_label(tmp_path):
    with zipfile.ZipFile(tmp_path / "sst.zip", "w") as archive:
        for name in ("train", "dev", "test"):
            archive.writestr(f"trees/{name}.txt", "\ufeff(3 (2 (2 -LRB-) (1 2\xa01\\/2)) (4 Stars))\r\n\r\n")
    assert read_reviews(tmp_path / "sst.zip") == (5, *[[("( 2\xa01/2 Stars", 3)]] * 3)


def test_broken_treebanks_are_refused(tmp_path):
    folder = write_trees(tmp_path / "trees", train=[("good", 4)], dev=[("good", 4)])
    with pytest.raises(GramvecError, match="lacks"):
        read_reviews(folder)
    (folder / "test.txt").write_text("(4 (2 good))\n(3 (2 cut) (2 (2 short)")
    with pytest.raises(GramvecError, match=r"test\.txt, line 2"):
        read_reviews(folder)


def test_the_stand_in_has_disjoint_splits_with_both_labels(tmp_path):
    rows = [(f"film {n}", n // 3000, "rotten_tomatoes") for n in range(6000)] * 2 + [("long, review", 1, "imdb")]
    with (tmp_path / "reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label", "source"), *rows])
    classes, *splits = read_reviews(tmp_path / "reviews.csv")
    assert (classes, *map(len, splits)) == (2, 3000, 500, 1500)
    assert len({text for split in splits for text, _ in split if text.startswith("film")}) == 5000
    assert all(0.4 < np.mean([label for _, label in split]) < 0.6 for split in splits)


@pytest.mark.slow
def test_random_vectors_reach_40_percent_on_sst(data, tmp_path):
    score_sentiment(tmp_path / "out.csv", Job(), sentences=data / "eval/sst/trainDevTestTrees_PTB.zip", seeds=[1, 2, 3])
    rows = read_scores(tmp_path / "out.csv")
    assert [(row["classes"], row["train"], row["test"], row["dim"]) for row in rows] == [(5, 8544, 2210, 300)] * 3
    assert np.mean([row["accuracy"] for row in rows]) >= 40
