from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import files_of, spelled, stream_of, topical_text

from gramvec.corpus.intern import Interner
from gramvec.errors import GramvecError
from gramvec.text.normalize import phrase_pattern, words

LINES = st.lists(st.text("aAsb19'-.,;é’İ—\u00a0 ", max_size=25).map("x {}".format), min_size=1, max_size=6)


@given(LINES, st.sampled_from(["letters", "words", "none"]))
def test_stream_equals_normalising_each_line(tmp_path_factory, lines, mode):
    stream = stream_of(tmp_path_factory.mktemp("text"), "\n".join(lines), normalize=mode)
    if mode != "none":
        assert [phrase_pattern(" ".join(w or "," for w in unit), mode) for unit in spelled(stream)] == [
            phrase_pattern(line, mode) for line in lines
        ]
    expected = Counter(word for line in lines for word in words(line, mode))
    assert list(zip(stream.tokens, stream.counts, strict=True)) == expected.most_common()


def test_interner_grows_and_tells_long_pieces_apart():
    pieces = [f"a-long-common-start-{number}" for number in range(150_000)]
    interner = Interner()
    assert interner.add(" ".join(pieces * 2).encode()).tolist() == [*range(len(pieces))] * 2
    assert interner.spelling().decode().split() == pieces


def test_sharding_leaves_no_trace(tmp_path):
    texts = [topical_text(50, seed=seed) + "(and, so on)\n\n" for seed in range(3)]
    assert files_of(stream_of(tmp_path, *texts).folder) == files_of(stream_of(tmp_path, "".join(texts)).folder)


def test_cut(tmp_path):
    stream = stream_of(tmp_path, "a b, c\n", "d e f\n", "g\n", max_tokens=5)
    assert spelled(stream) == [["a", "b", "", "c"], ["d", "e"]]
    assert (stream.tokens, stream.summary.words) == (list("abcde"), 5)


def test_no_text_is_lost_from_a_long_line_or_a_long_word(tmp_path):
    stream = stream_of(tmp_path, "one two, three " * 400_000 + "z" * 2000)
    assert dict(zip(stream.tokens, stream.counts, strict=True)) == dict.fromkeys(["one", "two", "three"], 400_000) | {
        "z" * 2000: 1
    }
    assert stream.summary.units == 1


@pytest.mark.parametrize(("text", "cause"), [("... !\n", "no words"), ("a " + "z" * 200_000, "without a space")])
def test_refusals(tmp_path, text, cause):
    with pytest.raises(GramvecError, match=cause):
        stream_of(tmp_path, text)
