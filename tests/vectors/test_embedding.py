import logging
import pickle
import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from gramvec import GramvecError, Vectors
from gramvec.vectors import text_blocks
from gramvec.vectors.evening import evening_map
from gramvec.vectors.guessing import QUICK

WORDS = ["the", "give", "up", "quit", "new", "york", "city", "covid-19", "u.s.", "immigration", "café", "東京", "1990"]
PHRASES = ["give up", "new york", "new york city", "york city", "up the", "quit the city"]
PIECES = [*WORDS, "Give", "NEW", "imigration", "xyzzy", "2031", "new_york", "city's", ",", ".", "--", "(up)", "\n", "“"]
# Enough other words that 1990 is a rare kind of token.
TOKENS = [*WORDS, *PHRASES, *(f"w{letter}" for letter in "abcdefghijkl")]


def model(tokens=TOKENS, normalize="words", dim=8, kept=()):
    matrix = np.random.default_rng(1).normal(size=(len(tokens), dim))
    meta = normalize and {"settings": {"normalize": normalize, "language": None}, "phrases": {"kept": list(kept)}}
    return Vectors(tokens, matrix, counts=10**6 // np.arange(1, len(tokens) + 1) ** 3 + 1 if meta else None, meta=meta)


def random_texts(count):
    draw = random.Random(1)
    return [" ".join(draw.choices([*PIECES, *PHRASES], k=draw.randrange(12))) for _ in range(count)]


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


@pytest.mark.parametrize("normalize", ["words", "cased", "letters", "none", None])
@pytest.mark.parametrize("kept", [[], [["york", "city"], ["quit", "", "the", "city"]]])
def test_the_plain_mean_is_that_of_the_known_tokens(normalize, kept):
    vectors, texts = model(normalize=normalize, kept=kept), [*random_texts(300), "new york city; quit, -- the city"]
    for text, found in zip(texts, vectors.embed(texts, plain=True), strict=True):
        rows = [vectors.index[token] for token in vectors.tokenize(text) if token in vectors.index]
        assert found == pytest.approx(vectors.matrix[rows].mean(axis=0) if rows else np.zeros(8), abs=1e-5), text


def test_the_default_is_an_evened_weighted_sum_with_guesses():
    vectors = model()
    is_word = vectors.kinds == "word"
    shares = vectors.counts / vectors.counts[is_word].sum()
    common = max(3e-4, np.median(shares))
    weights = common / (common + shares) / max(common / (common + shares))
    weighted = vectors.unit * weights[:, None]
    moment = (weighted[is_word].T * shares[is_word]) @ weighted[is_word]
    strengths, axes = np.linalg.eigh(moment / np.trace(moment) * 8 + (0.1 + 5 * 8 / is_word.sum()) * np.eye(8))

    def added(token):
        if token not in vectors:
            return vectors._composer.guesses([token], QUICK)[0]
        row = vectors.index[token]
        return weighted[row] if is_word[row] else weighted[row] / 10 + sum(map(added, token.split(" ")))

    texts = [text for text in random_texts(300) if "1990" not in text and "2031" not in text]
    for text, found in zip(texts, vectors.embed(texts), strict=True):
        total = sum(map(added, vectors.tokenize(text)), np.zeros(8))
        if len(tokens := vectors.tokenize(text)) == 1 and tokens[0] in vectors:
            assert (found == vectors[tokens[0]]).all()
            continue
        assert unit(found) == pytest.approx(unit(total @ (axes / np.sqrt(strengths)) @ axes.T), abs=2e-3), text


def test_a_text_is_as_long_as_its_words_are_on_average():
    vectors = model()
    shorter, longer = sorted(np.linalg.norm(vectors[word]) for word in ("quit", "city"))
    assert shorter < np.linalg.norm(vectors.embed("quit, xyzzy city")) < longer
    assert np.linalg.norm(vectors.embed("imigration")) == pytest.approx(np.linalg.norm(vectors.vector("imigration")))


def test_a_form_stands_for_another_only_if_the_model_has_them_close():
    vectors = model([*TOKENS, "quits", "gives"], dim=200)
    vectors.matrix[-2] += 2 * vectors["quit"]
    found = vectors.embed(["quit city", "quits city", "give city", "gives city"])
    assert (found[0] == found[1]).all() and not np.allclose(found[2], found[3], atol=0.1)


def test_evening_copes_with_one_strong_direction():
    matrix = (np.random.default_rng(1).normal(size=(5000, 40)) + 3).astype(np.float32)
    evened = matrix @ evening_map(matrix, np.arange(5000), np.ones(5000))
    strengths = np.linalg.eigvalsh(evened.T @ evened)
    assert strengths.max() / strengths.min() < 4


def test_numbers_differ_though_the_model_has_them_alike():
    vectors = model([*TOKENS, "1991"], dim=200)
    vectors.matrix[-1] = vectors["1990"]
    first, second, unknown, again = map(unit, vectors.embed(["1990 1990", "1991 1991", "2031", "(2031)"]))
    assert 0 < first @ second < 0.5 and (unknown == again).all() and abs(unknown @ first) < 0.3


def test_numbers_that_are_names_keep_their_likeness():
    vectors = model([str(number) for number in range(100)], "none", dim=200)
    vectors.matrix[1] = vectors.matrix[0]
    assert np.dot(*map(unit, vectors.embed(["0 0", "1 1"]))) > 0.999


@pytest.mark.parametrize("plain", [False, True])
def test_no_byte_depends_on_threads_blocks_or_other_texts(plain, monkeypatch):
    vectors, texts = model(), random_texts(1200)
    expected = vectors.embed(texts, plain=plain, threads=1)
    assert all((vectors.embed(texts[at], plain=plain) == expected[at]).all() for at in range(40))
    monkeypatch.setattr(text_blocks, "_BLOCK_STRETCHES", 7)
    assert (vectors.embed(texts, plain=plain, threads=2) == expected).all()
    monkeypatch.setattr(text_blocks, "_REMEMBERED_PIECES", 2)
    assert (vectors.embed(texts, plain=plain, threads=2) == expected).all()


@pytest.mark.parametrize("plain", [False, True])
def test_a_text_with_nothing_to_go_on_gets_zeros_and_a_warning(plain, caplog):
    with caplog.at_level(logging.WARNING):
        found = model().embed(iter(["quit", "xyzzy", "", "\ud800"]), plain=plain)
    assert found.any(axis=1).tolist() == [True, False, False, False]
    assert "3 of 4 texts have no known word" in caplog.text
    assert model().embed([], plain=plain).shape == (0, 8)


def test_outside_vectors_give_the_exact_token():
    vectors = model(["US", "Bush", "C", "us", "bush", "C++", "U.S.", "/c/en/tea", "bush_us"], None)
    assert (vectors.embed(vectors.tokens, plain=True) == vectors.matrix).all()
    assert (vectors.embed(vectors.tokens) == vectors.matrix).all()
    assert vectors.embed(vectors.tokens[:7]) == pytest.approx(
        vectors.embed([f"({token})" for token in vectors.tokens[:7]]), abs=1e-5
    )
    assert vectors.tokenize("BUSH told us, the US") == ["Bush", "told", "us", "the", "US"]


@pytest.mark.parametrize("texts", [pd.DataFrame({"up": ["quit"]}), {"up": "quit"}, {"up"}, b"up", None])
def test_what_is_not_texts_is_refused(texts):
    with pytest.raises(GramvecError, match=r"texts are|a set"):
        model().embed(texts)


@pytest.mark.parametrize("sentence", ["Give up the new york city. ", "give up the new york city "])
def test_a_text_ten_times_as_long_takes_no_more_memory(sentence):
    vectors = model(dim=300)
    expected, peaks = vectors.embed(sentence), []
    for text in sentence * 90_000, sentence * 900_000:
        tracemalloc.start()
        found = vectors.embed(text, threads=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert found == pytest.approx(expected, abs=2e-3)
    assert peaks[1] < 1.2 * peaks[0]


def test_a_pickle_holds_no_index():
    vectors = model()
    size, expected = len(pickle.dumps(vectors)), vectors.embed("imigration")
    assert (
        len(pickle.dumps(vectors)) == size
        and (pickle.loads(pickle.dumps(vectors)).embed("imigration") == expected).all()
    )
