from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gramvec.text import normalize
from gramvec.text.normalize import phrase_pattern, words, words_and_breaks
from gramvec.text.segment import Segmenter


@pytest.mark.parametrize(
    ("text", "mode", "expected"),
    [
        ("Don't stop: covid-19, p53!", "letters", "don t stop covid p"),
        ("Don’t stop: COVID-19, p53!", "words", "don't stop covid-19 p53"),
        ("John's 3.14 and 1,000, or 7.", "words", "john 3.14 and 1,000 or 7"),
        ("Straße İzmir ΟΔΟΣ Привет हिन्दी", "letters", "straße izmir οδος привет हिन्दी"),
        ("cafe\u0301 ﬁne co\u00adoperate a\u00a0b", "words", "café fine cooperate a b"),
        ("<unk> A\u00a0B c++", "none", "<unk> A\u00a0B c++"),
    ],
)
def test_words(text, mode, expected):
    assert words(text, mode) == expected.split(" ")


@given(st.text("aSs19'-.,;_ \n\x1c", max_size=30), st.sampled_from(["letters", "words"]), st.booleans())
def test_ascii_is_split_as_any_other_text(text, mode, line_ends):
    assert [*words_and_breaks(text, mode, line_ends), "é"] == words_and_breaks(f"{text} é", mode, line_ends)


def test_longest_phrase_wins_and_punctuation_parts():
    segmenter = Segmenter(["new york", "new york city", "give up"], "words")
    assert segmenter.split("New York City will give, up") == ["new york city", "will", "give", "up"]


def test_kept_phrases_come_before_others():
    kept = [phrase_pattern("york minster", "words"), phrase_pattern("St. Louis.", "words")]
    segmenter = Segmenter(["new york", "york minster", "st louis"], "words", kept)
    assert segmenter.split("new York Minster, St. Louis") == ["new", "york minster", "st louis"]


@given(st.lists(st.sampled_from(["a", "b", "c", "a,", ", ,"]), max_size=30), st.integers(1, 9))
def test_a_text_in_stretches_is_split_as_a_whole(pieces, stretch):
    segmenter = Segmenter(["a b", "a b c", "c a", "b b b b"], "words", [("a", "", "c"), ("b", "c")])
    whole = segmenter.split(" ".join(pieces))
    with mock.patch.object(normalize, "_STRETCH", stretch):
        assert segmenter.split(" ".join(pieces)) == whole
