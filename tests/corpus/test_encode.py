import random
import re
import string
from collections import Counter

import pytest
from stages import files_of, spelled, stream_of, topical_text

from gramvec.errors import GramvecError
from gramvec.text.intern import Interner
from gramvec.text.marks import END, PUNCTUATION
from gramvec.text.normalize import phrase_pattern, words

MARKS = [*"aaAIlsb19''-...,;:_#@+éÉ÷’İ—\u00a0  😂東。", "U.S", "東京都に"]


@pytest.mark.parametrize("mode", ["letters", "words", "words-tr", "cased", "none"])
def test_stream_equals_normalising_each_line(tmp_path, mode):
    draw = random.Random(1)
    lines = ["x " + "".join(draw.choices(MARKS, k=draw.randint(0, 14))) for _ in range(10_000)]
    stream = stream_of(tmp_path, "\n".join(lines), normalize=mode)
    for line, unit in zip(lines, spelled(stream), strict=True):
        assert tuple(unit[:-1] if unit[-1] == "" else unit) == phrase_pattern(line, mode), line
    expected = Counter(word for line in lines for word in words(line, mode))
    assert dict(zip(stream.tokens, stream.counts, strict=True)) == expected


def test_equally_common_words_stand_in_the_order_of_the_text(tmp_path):
    assert stream_of(tmp_path, "é b-b c a a").tokens == ["a", "é", "b-b", "c"]


def test_a_long_run_without_spaces_is_read(tmp_path):
    stream = stream_of(tmp_path, "私は東京に" * 50_000)
    assert dict(zip(stream.tokens, stream.counts, strict=True)) == dict.fromkeys(["私", "は", "東京", "に"], 50_000)


def test_interner_grows_and_tells_long_pieces_apart():
    pieces = [f"a-long-common-start-{number}" for number in range(150_000)]
    interner = Interner()
    assert interner.add(" ".join(pieces * 2).encode()).tolist() == [*range(len(pieces))] * 2
    assert interner.spelling().decode().split() == pieces


def test_sharding_leaves_no_trace(tmp_path):
    texts = [topical_text(50, seed=seed) + "(and, so on)\n\n" for seed in range(3)]
    parted, whole = stream_of(tmp_path, *texts), stream_of(tmp_path, "".join(texts))
    documents = {whole.documents_file.name: None}  # a file is a document
    assert files_of(parted.folder) | documents == files_of(whole.folder) | documents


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


def naive_pieces(text):
    """As the interner cuts ASCII for `words`."""
    edges = "".join(set(string.punctuation) - set("#@+"))
    for run in re.findall(r"\S+|\n", text.lower()):
        core = run.strip(edges)
        yield from [PUNCTUATION] * (len(run) - len(rest := run.lstrip(edges)))
        core += "." * ("." in core and rest.startswith(core + "."))
        if core:
            yield END if core == "\n" else core
            yield from [PUNCTUATION] * (core != rest)


def test_interner_agrees_with_a_naive_one():
    draw = random.Random(1)
    text = "".join(draw.choices("aAb\0.,( \t\n", [20, 9, 1, 1, 2, 1, 1, 4, 1, 1], k=100_000))
    interner = Interner("words")
    ids = interner.add(text.encode()).tolist()
    pieces, expected = interner.spelling().decode().split(), list(naive_pieces(text))
    assert [pieces[piece] if piece >= 0 else piece for piece in ids] == expected
    assert pieces == [piece for piece in dict.fromkeys(expected) if isinstance(piece, str)]


def test_pieces_of_many_words(tmp_path):
    stream = stream_of(tmp_path, ("a/b/c/" * 50 + "d ") * 3)
    assert spelled(stream) == [(["a", "", "b", "", "c", ""] * 50 + ["d"]) * 3]
