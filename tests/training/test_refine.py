import numpy as np
import pytest
from stages import topical_text

import gramvec
from gramvec.kernels.rows import invert_cholesky
from gramvec.settings import UNREFINED, Model
from gramvec.training.refining.company import common_neighbors
from gramvec.training.refining.refine import mix_in_outputs, refine
from gramvec.training.related import Related
from gramvec.vectors.lookalikes import spelled_alike, word_forms


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def random_rows(count, dim=12, seed=0):
    return np.random.default_rng(seed).normal(0.3, 1, (count, dim)).astype(np.float32)


def refined(tokens, inputs, uses, related=None, outputs=None, **settings):
    matrix, model = inputs.copy(), Model.of(UNREFINED | settings)
    if outputs is not None:
        mix_in_outputs(matrix, outputs.copy(), uses, model.output_mix)
    refine(matrix, tokens, uses, related or {}, model, 2)
    return matrix


def test_cholesky():
    rows = random_rows(50).astype(float)
    invert_cholesky(rows.T @ rows, transform := np.eye(12))
    assert transform @ rows.T @ rows @ transform.T == pytest.approx(np.eye(12), abs=1e-9)


@pytest.mark.parametrize(("count", "dim", "tolerance"), [(300, 12, 1e-5), (40, 600, 1e-4)])
def test_outputs_and_whitening_equal_numpy(count, dim, tolerance):
    inputs, outputs, uses = random_rows(count, dim), random_rows(count, dim, seed=1), np.arange(count, 0, -1)
    inputs[:, 0] *= 9
    weights = np.sqrt(uses) / np.sqrt(uses).sum()
    mixed = unit(unit(inputs - weights @ inputs) + 0.4 * unit(outputs - weights @ outputs))
    mixed -= weights @ mixed
    variances, axes = np.linalg.eigh(mixed.T * weights @ mixed)
    expected = unit(mixed @ axes / np.sqrt(variances + 5 * variances.mean()))
    found = refined(list(map(str, range(count))), inputs, uses, outputs=outputs, output_mix=0.4, whiten=True)
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=tolerance)


def leaning(count, *groups):
    """Unit vectors with a cosine of 0.5 within each group of rows, and of 0 otherwise."""
    matrix = np.eye(count, count + len(groups), dtype=np.float32)
    for column, group in enumerate(groups, count):
        matrix[group, column] = 1
    return unit(matrix)


def test_spelling_links_only_words_that_are_used_alike():
    tokens = [
        "abortion",
        "abortions",
        "abortive",
        "terror",
        "error",
        "happy",
        "unhappy",
        "вокзал",
        "вокзалы",
        "sku101",
        "sku102",
        "madison",
        "addison",
    ]
    matrix = leaning(len(tokens), [0, 1], [5, 6], [7, 8], [9, 10], [11, 12])
    links, _ = spelled_alike(tokens, matrix)
    linked = {tuple(sorted(tokens[row] for row in link)) for link in links}
    assert linked == {("abortion", "abortions"), ("happy", "unhappy"), ("вокзал", "вокзалы")}
    found = refined(tokens, matrix, np.full(len(tokens), 5), spelling_mix=0.8)
    cosines = found @ found.T
    assert cosines[0, 1] > 0.8
    assert [cosines[0, 2], cosines[3, 4], cosines[9, 10]] == pytest.approx([0, 0, 0.5], abs=1e-6)


def test_only_a_rare_phrase_that_is_used_like_its_words_leans_on_them():
    tokens = ["bad", "weather", "bad weather", "give", "up", "give up", "civil", "war", "civil war"]
    matrix = leaning(len(tokens), [0, 1, 2], [3, 5], [6, 7, 8])
    found = refined(tokens, matrix, np.array([900, 900, 5] * 2 + [900] * 3), spelling_mix=0.8)
    assert found[2] @ found[1] > 0.6
    assert found[5] == pytest.approx(matrix[5])
    assert found[8] @ matrix[8] > 0.99


@pytest.mark.parametrize("threads", [1, 3])
def test_common_neighbors_equal_a_naive_search(threads):
    matrix, uses = unit(random_rows(900)), np.where(np.arange(900) % 3, 50, 2)
    common = np.flatnonzero(uses == 50)
    cosines = matrix[common].astype(float) @ matrix[common].T - 9 * np.eye(600)
    expected = [[row, common[near]] for row, own in zip(common, cosines, strict=True) for near in np.argsort(-own)[:6]]
    assert common_neighbors(matrix, uses, threads).tolist() == expected
    assert len(common_neighbors(matrix[:90], uses[:90], threads)) == 0


@pytest.mark.parametrize("method", ["cbow", "skipgram", "glove"])
def test_a_word_that_never_had_a_neighbour_gets_no_vector(method):
    vectors = gramvec.train((topical_text(300) + "Heading\n" * 50).splitlines(), method=method, dim=16, epochs=2)
    assert "wa" in vectors
    assert "heading" not in vectors


@pytest.mark.parametrize(("method", "rate", "advice"), [("cbow", 100, "lower"), ("skipgram", 1e-7, "raise")])
def test_a_run_that_learned_nothing_is_an_error(method, rate, advice):
    with pytest.raises(gramvec.GramvecError, match=f"learned nothing.*{advice} the rate"):
        gramvec.train(topical_text(300).splitlines(), method=method, dim=16, epochs=2, rate=rate)


@pytest.mark.parametrize("tokens", [["1", "22", "333"], ["a", "b", "c"], ["我", "喜欢", "北京"]])
def test_tokens_that_are_all_short_or_numbers_get_vectors(tokens):
    assert sorted(gramvec.train([tokens] * 99, dim=8, epochs=1, phrases=False).tokens) == sorted(tokens)


def test_forms_of_a_word_move_with_it():
    tokens, matrix = (
        ["walk", "walked", "wall", "stroll"],
        unit(np.eye(4, dtype=np.float32) + np.float32([1, 1, 0, 0]) * [[1], [1], [0], [0]]).astype(np.float32),
    )
    assert word_forms(tokens, matrix).tolist() == [[1, 0], [0, 1]]
    related = {"synonyms": Related(np.int32([[0, 3]]), np.ones(1))}
    found = refined(tokens, matrix, np.ones(4, np.int64), related, synonym_mix=0.6)
    assert found == pytest.approx(unit(matrix + np.outer([0.4, 0.4, 0, 0], matrix[3])), abs=1e-6)


def test_a_rate_of_zero_gives_the_baseline_and_another_rate_does_not(tmp_path):
    (pairs := tmp_path / "pairs.tsv").write_text("wa\twb\nwc\twd\n")

    def train(**settings):
        return gramvec.train(topical_text(300).splitlines(), dim=16, epochs=2, **settings).matrix.tobytes()

    assert train() == train(knowledge=[str(pairs)], pair_rate=0) != train(knowledge=[str(pairs)])
