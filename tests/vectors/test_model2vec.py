"""The exported folder, in the real libraries."""

import numpy as np
import pytest
from model2vec import StaticModel

from gramvec import GramvecError, Vectors

WORDS = "the never give up upon new york city"
ODD_WORDS = "don't covid-19 u.s. c++ #metoo 3.14 1990 café eau l john οδός ısı 東京 大学 の"
TOKENS = [*WORDS.split(), *ODD_WORDS.split(), "give up", "new york", "new york city", "<NN>", "go.v.01"]
TEXTS = [
    "Never give up!",
    "Never give, up",
    "give upon the  NEW\nYork city",
    "The U.S. don’t give up John's C++ New York",
    "l'eau, café: 3.14 #MeToo (COVID-19) 1990.",
    "ΟΔΌΣ the",
    "東京の大学",
]


def model(tokens=TOKENS, **settings):
    matrix = np.random.default_rng(1).normal(size=(len(tokens), 32))
    return Vectors(tokens, matrix, meta=settings and {"settings": {"language": None, **settings}})


def directions(vectors, texts):
    embedded = vectors.embed(texts)
    return embedded / np.linalg.norm(embedded, axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("vectors", "texts"),
    [
        (model(normalize="words"), TEXTS),
        (model(normalize="words", language="tr"), ["ISI the", "New York'ta the"]),
        (model([*TOKENS, "Never"], normalize="cased"), ["Never give up", "never give up"]),
        (model(normalize="letters"), ["Never give-up 12", "the new york"]),
        (model([*TOKENS, "Up!"], normalize="none"), ["give Up!", "never\tgive up"]),
        (model(["the", "give", "up", "give_up", "never"]), ["Never give up", "Give, up"]),
        (model(["the", "US", "us", "New", "York", "New_York"]), ["the US", "us, New York"]),
    ],
)
def test_model2vec_agrees_with_embed(vectors, texts, tmp_path):
    vectors.to_model2vec(tmp_path)
    assert StaticModel.from_pretrained(tmp_path).encode(texts) == pytest.approx(directions(vectors, texts), abs=1e-4)


def test_a_long_text_is_not_cut_and_unknown_words_add_nothing(tmp_path):
    (vectors := model(normalize="words")).to_model2vec(tmp_path)
    texts = ["the city " * 2000 + "never give up " * 2000, "xyzzy city"]
    assert StaticModel.from_pretrained(tmp_path).encode(texts) == pytest.approx(directions(vectors, texts), abs=1e-3)


def test_sentence_transformers_agrees_with_embed(tmp_path):
    library = pytest.importorskip("sentence_transformers", reason="sentence-transformers needs PyTorch, which is large")
    (vectors := model(normalize="words")).to_model2vec(tmp_path)
    texts = [*TEXTS, "xyzzy city"]
    found = library.SentenceTransformer(str(tmp_path), device="cpu", local_files_only=True).encode(texts)
    assert found == pytest.approx(directions(vectors, texts), abs=1e-4)


def test_only_our_own_export_is_replaced(tmp_path):
    model().to_model2vec(tmp_path / "ours")
    model().to_model2vec(tmp_path / "ours")
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(GramvecError, match="not replaced"):
        model().to_model2vec(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["config.json", "ours"]
