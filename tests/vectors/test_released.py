"""A model that release 0.1 wrote opens whole, and still knows its words."""

import hashlib
import json

import pytest

from gramvec import load


@pytest.fixture
def sample(data):
    if not (folder := data.parent / "released" / "format-1").is_dir():
        pytest.skip("there is no released/format-1 beside GRAMVEC_DATA")
    return folder


@pytest.mark.parametrize("mapped", [False, True])
def test_the_released_sample_loads_whole(sample, mapped):
    vectors = load(sample / "model.safetensors", mapped=mapped)
    assert json.loads((sample / "expected.json").read_text()) == {
        "tokens": len(vectors),
        "tokens_sha256": hashlib.sha256("\n".join(vectors.tokens).encode()).hexdigest(),
        "matrix_sha256": hashlib.sha256(vectors.matrix.tobytes()).hexdigest(),
        "counts_sum": vectors.counts.sum(),
        "meta": vectors.meta,
    }


def test_the_released_sample_finds_and_tokenizes_what_it_holds(sample):
    vectors = load(sample / "model.safetensors")
    for row, token in enumerate(vectors.tokens):
        assert vectors.find(token.upper()) == row
        assert vectors.tokenize(f"({token})") == [token]
