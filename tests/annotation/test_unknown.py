import numpy as np
import pytest
from annotation.toy_lexicon import write_wordnet

from gramvec.annotation.unknown import with_unknown_words
from gramvec.annotation.wordnet import WordNet
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

TOKENS = ["the", "a", "water", "car", "money", "bird", "river", "engine.n.01"]


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    return WordNet.load(write_wordnet(tmp_path_factory.mktemp("toy") / "wordnet"))


@pytest.fixture(params=[{"settings": {"normalize": "letters"}}, None], ids=["ours", "outside"])
def vectors(request):
    return Vectors(TOKENS, 3 * np.eye(len(TOKENS)), counts=range(9, 1, -1), meta=request.param)


def test_adds_only_missing_words_that_wordnet_knows_and_says_which(vectors, wordnet):
    wider, added = with_unknown_words(vectors, ["Cash", "cash", "water", "zork", "", "motor_unit", "rivers"], wordnet)
    assert added == {"Cash": "definitions", "cash": "definitions", "motor_unit": "synsets", "rivers": "definitions"}
    assert wider.tokens == [*TOKENS, "cash", "motor unit", "rivers"] == TOKENS + wider.meta["added_words"]
    assert wider.kinds[-4:].tolist() == ["synset", "word", "phrase", "word"]
    assert np.array_equal(wider.matrix[: len(TOKENS)], vectors.matrix)
    assert "cash" not in vectors and "added_words" not in vectors.meta


def test_a_guess_lies_near_its_evidence(vectors, wordnet):
    wider, _ = with_unknown_words(vectors, ["cash", "motor unit", "geese", "rivers"], wordnet)
    nearest = [TOKENS[np.argmax(row)] for row in wider.matrix[len(TOKENS) :]]
    assert nearest == ["money", "engine.n.01", "bird", "river"]
    assert wider.norms == pytest.approx(3)


def test_a_guess_never_rests_on_another(vectors, wordnet, tmp_path):
    first, _ = with_unknown_words(vectors, "goose", wordnet)
    first.save(tmp_path / "first.safetensors")
    second, _ = with_unknown_words(load(tmp_path / "first.safetensors"), ["geese"], wordnet)
    assert np.array_equal(second["geese"], with_unknown_words(vectors, ["geese"], wordnet)[0]["geese"])
    assert second.meta["added_words"] == ["goose", "geese"]


def test_a_word_without_known_evidence_stays_missing(vectors, wordnet):
    wider, added = with_unknown_words(vectors, ["halt"], wordnet)
    assert (wider.tokens, added) == (TOKENS, {})
