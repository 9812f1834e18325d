import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from gramvec.evaluation.datasets import Pair
from gramvec.evaluation.similarity import phrase_similarity, similarity
from gramvec.evaluation.spearman import interval, spearman
from gramvec.vectors.vectors import Vectors


def at_angles(meta=None, **degrees):
    angles = np.radians(list(degrees.values()))
    return Vectors([name.replace("_", " ") for name in degrees], np.c_[np.cos(angles), np.sin(angles)], meta=meta)


@pytest.mark.filterwarnings("ignore:An input array is constant")
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 20)), min_size=3, max_size=60))
def test_spearman_equals_scipys(pairs):
    x, y = np.array(pairs, float).T
    assert spearman(x, y) == pytest.approx(spearmanr(x, y).statistic, abs=1e-12, nan_ok=True)


def test_interval_equals_a_naive_bootstrap():
    x, noise = np.random.default_rng(1).integers(10, size=(2, 40)).astype(float)
    samples = np.random.default_rng(0).integers(40, size=(200, 40))
    found = [spearmanr(x[sample], (x + noise)[sample]).statistic for sample in samples]
    assert interval(x, x + noise, 200) == pytest.approx(np.percentile(found, [2.5, 97.5]))


def test_scores_equal_gensims_on_a_cased_model(gensim, tmp_path):
    random = np.random.default_rng(2)
    tokens = [f"{letter}{n}" for n in range(50) for letter in random.permutation(["w", "W"])]
    vectors = Vectors(tokens, random.normal(size=(100, 8)))
    rows = [f"W{a}\tw{b}\t{score % 7}\n" for a, b, score in random.integers(60, size=(200, 3)) if a != b]
    (tmp_path / "set.txt").write_text("".join(rows))
    _, theirs, missing = vectors.to_gensim().evaluate_word_pairs(tmp_path / "set.txt")
    ours = similarity(vectors, {"set": tmp_path / "set.txt"}).iloc[0]
    assert ours.rho == pytest.approx(theirs.statistic, abs=1e-6)
    assert 100 - 100 * ours.covered / ours.pairs == pytest.approx(missing)
    assert ours.low < ours.rho < ours.high


def test_our_models_look_words_up_by_their_own_normalising():
    vectors = at_angles({"settings": {"normalize": "letters"}}, cat=0, anti_hero=20, dog=50, car=90)
    pairs = [Pair("CAT", "Anti-Hero", 3), Pair("cat", "dog", 2), Pair("cat", "car", 1), Pair("cat", "emu", 9)]
    row = similarity(vectors, {"set": pairs}).iloc[0]
    assert (row.pairs, row.covered, row.rho) == (4, 3, 1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pairs", [[], [Pair("x", "y", 1)], [Pair("a", "b", 1), Pair("a", "c", 2)]])
def test_too_few_pairs_give_no_score(pairs):
    table = similarity(at_angles(a=0, b=10, c=30), {"set": pairs}, linked=np.empty((0, 2), int))
    assert table[["rho", "low", "high", "unlinked_rho"]].isna().all(axis=None)


def test_linked_pairs_are_left_out_in_either_order():
    vectors = at_angles(a=0, b=10, c=20, d=30, e=40, f=50)
    pairs = [Pair("a", word, score) for word, score in zip("bcdefx", [0, 4, 3, 2, 9, 1], strict=True)]
    row = similarity(vectors, {"set": pairs}, linked=np.array([[0, 1], [5, 0], [2, 3]], np.int32)).iloc[0]
    assert (row.covered, row.unlinked, row.unlinked_rho) == (5, 3, 1)
    assert row.rho < 0


def test_phrases_and_sums_are_scored_on_the_same_pairs():
    vectors = at_angles(give=80, up=100, give_up=0, quit=10, stop=30, rise=70, new_york=5)
    pairs = [Pair("give up", word, score) for word, score in (("quit", 3), ("stop", 2), ("rise", 1))]
    pairs += [Pair("rise up", "quit", 9), Pair("new york", "quit", 0)]
    table = phrase_similarity(vectors, {"set": pairs}).set_index("method")
    assert table.covered.to_dict() == {"phrase": 3, "sum": 3, "sum-all": 4}
    assert (table.rho["phrase"], table.rho["sum"]) == (1, -1)


def test_two_terms_that_are_one_token_are_not_covered():
    vectors = Vectors(["c", "java"], [[1, 0], [1, 1]], meta={"settings": {"normalize": "letters"}})
    pairs = [Pair("C++", "C#", 3), Pair("C", "Java", 5), Pair("java", "java", 10)]
    assert similarity(vectors, {"set": pairs}, resamples=0)["covered"].tolist() == [2]
