import numpy as np
import pytest
from stages import topical_text

import gramvec
from gramvec.kernels.rows import invert_cholesky
from gramvec.settings import UNREFINED, Model
from gramvec.training.refining.lookalikes import spelling_means, word_forms
from gramvec.training.refining.refine import mix_in_outputs, refine
from gramvec.training.related import Related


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


def test_outputs_and_whitening_equal_numpy():
    inputs, outputs, uses = random_rows(300), random_rows(300, seed=1), np.arange(300, 0, -1)
    inputs[:, 0] *= 9
    weights = np.sqrt(uses) / np.sqrt(uses).sum()
    mixed = unit(unit(inputs - weights @ inputs) + 0.4 * unit(outputs - weights @ outputs))
    mixed -= weights @ mixed
    variances, axes = np.linalg.eigh(mixed.T * weights @ mixed)
    expected = unit(mixed @ axes / np.sqrt(variances + 5 * variances.mean()))
    found = refined(list(map(str, range(300))), inputs, uses, outputs=outputs, output_mix=0.4, whiten=True)
    assert found @ found.T == pytest.approx(expected @ expected.T, abs=1e-5)


def test_spelling_means_equal_a_naive_version():
    tokens = ["walking", "walked", "talking", "вокзал", "вокзалы", "cat", "1984", "1985", "walking stick"]
    matrix = random_rows(len(tokens))
    marked = [f"<{token}>" if token.isalpha() else "" for token in tokens]
    runs = [{word[at : at + n] for n in (4, 5, 6) for at in range(len(word) - n + 1)} for word in marked]
    for row, found in enumerate(spelling_means(tokens, matrix)):
        groups = [[other for other in range(len(tokens)) if run in runs[other]] for run in runs[row]]
        shared = [(matrix[group].sum(axis=0) - matrix[row]) / len(group) for group in groups if len(group) > 1]
        assert found == pytest.approx(sum(shared, np.zeros(12)) / np.sqrt(max(1, len(shared))), abs=1e-5)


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
