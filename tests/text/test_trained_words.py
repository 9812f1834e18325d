"""What a trained model holds, and how it looks words up, for each kind of word."""

import pytest

import gramvec


def trained(lines, **settings):
    return gramvec.train(lines * 20, **{"dim": 4, "epochs": 2, "threads": 1, "phrases": False} | settings)


@pytest.mark.parametrize("method", ["cbow", "glove"])
def test_a_joined_word_and_its_phrase_are_one_token(tmp_path, method):
    (tmp_path / "phrases.txt").write_text("new york\n")
    lines = ["we saw New_York with ice_cream", "they left new york", "new roads reach york"]
    vectors = trained(lines, method=method, keep_phrases=tmp_path / "phrases.txt")
    assert "new_york" not in vectors.tokens
    assert vectors.counts[vectors.row("new_york")] == 40
    assert vectors.tokenize("NEW_YORK, New York, ice_cream") == ["new york", "new york", "ice_cream"]
    assert vectors.find("Ice Cream") == vectors.index["ice_cream"]
    vectors.save(tmp_path / "v.vec")


def test_a_joined_word_is_trained_as_its_phrase(tmp_path):
    (tmp_path / "phrases.txt").write_text("new york\n")
    vectors = trained(["we saw new_york there", "new york"], method="glove", keep_phrases=tmp_path / "phrases.txt")
    assert "new york" in vectors.tokens  # which, as two words, never had a neighbour


def test_the_language_is_recorded_and_used_at_lookup(tmp_path):
    trained(["Işık ve ışık", "SINIR ve sinir"], language="tr-TR").save(tmp_path / "v.safetensors")
    vectors = gramvec.load(tmp_path / "v.safetensors")
    assert sorted(vectors) == ["sinir", "sınır", "ve", "ışık"]
    assert vectors.meta["settings"]["language"] == "tr"
    assert [vectors.tokens[vectors.row(text)] for text in ("IŞIK", "SINIR", "SİNİR")] == ["ışık", "sınır", "sinir"]


@pytest.mark.parametrize("language", ["Turkish", False])
def test_a_language_is_a_code(language):
    with pytest.raises(gramvec.GramvecError, match="language: give a code"):
        trained(["a b"], language=language)


def test_cased_keeps_case_and_drops_punctuation():
    vectors = trained(["The US told us, C++ (not C#) won."], normalize="cased")
    assert sorted(vectors) == ["C#", "C++", "The", "US", "not", "told", "us", "won"]
    assert vectors.find("US,") != vectors.find("us")
    assert "the" not in vectors


def test_a_model_of_release_0_1_reads_text_as_it_was_trained():
    tokens = ["l'eau", "u s", "new york", "東京都に", "сімʼя"]
    vectors = gramvec.Vectors(tokens, [[1]] * 5, meta={"settings": {"normalize": "words"}})
    assert vectors.tokenize("L’eau, U S, New York 東京都に Сімʼя") == tokens
    assert [vectors.find(text) for text in ("L'Eau", "U.S.", "New_York")] == [0, 1, 2]


@pytest.mark.parametrize(
    ("line", "setting", "option"),
    [
        ("학교/Noun 에/Josa 가/Verb", {"normalize": "none"}, "--normalize none"),
        ("aB3x SHOE_101 Ab3X", {"normalize": "none"}, "--normalize none"),
        ("Işık odayı aydınlatır", {"language": "tr"}, "--language tr"),
    ],
)
def test_a_text_that_needs_a_setting_is_told_which(caplog, line, setting, option):
    trained([line], **{"phrases": True} | setting)
    trained(["I saw the A4 and/or the a4 in 1999, said TCP/IP"], phrases=True)
    assert "use --" not in caplog.text
    trained([line], phrases=True)
    assert caplog.text.count(f"use {option}") == 1
