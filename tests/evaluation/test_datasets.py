import gzip

import pytest

from gramvec.errors import GramvecError
from gramvec.evaluation.datasets import Pair, Question, read_pairs, read_questions

PAIRS = [Pair("tiger", "cat", 7.35), Pair("music", "score", 5.0), Pair("null", "nan", -0.5)]
QUESTIONS = [
    Question("family", "boy", "girl", "son", "daughter"),
    Question("gram8-plural", "cat", "cats", "ox", "oxen"),
]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "set.txt").write_bytes(text.encode())
        return tmp_path / "set.txt"

    return save


def lines(pattern):
    return "".join(
        pattern.format(a=a, b=b, s=s, comma=str(s).replace(".", ","), n=n) for n, (a, b, s) in enumerate(PAIRS)
    )


PAIR_FILES = {
    "tabs": lines("{a}\t{b}\t{s}\n"),
    "crlf and a mark": "\ufeff" + lines("{a}\t{b}\t{s}\r\n").rstrip(),
    "comments": "# A set\n# Word 1\tWord 2\tHuman (mean)\n" + lines("{a}\t{b}\t{s}\n"),
    "commented header": "#word1\tword2\tSimLex999\n" + lines("{a}\t{b}\t{s}\n"),
    "lemmas": "word1 word2 score\n" + lines("{a}-n {b}-v {s}\n"),
    "lined up": "tiger\t\tcat\t7.35\nmusic\tscore\t\t5\nnull\tnan\t-.5\n",
    "spreadsheet": "My ratings;;\n;;\nWort A;Wort B;Wert\n" + lines('"{a}";"{b}";{comma}\n;;\n'),
    "score first": lines("{s},{a},{b}\n"),
    "numbered rows": ",x,y,z\n" + lines("{n},{a},{b},{s}\n"),
    "raters": "Word 1,Word 2,Human (mean),1,2\n" + lines("{a},{b},{s},9,{n}\n"),
    "simlex": "word1\tword2\tPOS\tSimLex999\tconc(w1)\tSD(SimLex)\n" + lines("{a}\t{b}\tN\t{s}\t4.1\t0.{n}\n"),
    "bird": "pair\tterm1\tterm2\tterm2: unigram or bigram\trelatedness score\tpos\n"
    + lines("({a}, {b})\t{a}\t{b}\tunigram\t{s}\tn-n\n"),
}


@pytest.mark.parametrize("form", PAIR_FILES)
def test_every_form_gives_the_same_pairs(saved, form):
    assert read_pairs(saved(PAIR_FILES[form])) == PAIRS


def test_compressed_pairs(tmp_path):
    (tmp_path / "set.gz").write_bytes(gzip.compress(PAIR_FILES["tabs"].encode()))
    assert read_pairs(tmp_path / "set.gz") == PAIRS


def test_phrases_numbers_and_hyphens_stay_as_written(saved):
    text = "give up\tquit\t9\n1984\tnovel\t4\nrock-n\tsub-v\t1\n"
    assert read_pairs(saved(text)) == [("give up", "quit", 9), ("1984", "novel", 4), ("rock-n", "sub-v", 1)]


def test_a_row_taken_for_a_header_is_announced(saved, caplog):
    assert read_pairs(saved("old\tnew\tunrated\n" + PAIR_FILES["tabs"])) == PAIRS
    assert "line 1" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rows"),
        ("a\tb\tc\n", "no column of scores"),
        (PAIR_FILES["tabs"] + "x\ty\tNaN\n", "line 4: the score 'NaN'"),
        ("x\ty\tn/a\n" + PAIR_FILES["tabs"], "line 1: the score 'n/a'"),
        ("word1\tword2\tscore\nx\ty\thigh\n" + PAIR_FILES["tabs"], "line 2: the score 'high'"),
        (PAIR_FILES["tabs"] + "x\ty\n", "line 4"),
        (lines("{a} {b} {s}\n") + "give up quit 9\n", "line 4.*tabs"),
        (lines("{a} {b} {s}\n") + "road route 66 9\n", "line 4"),
        ("a,b,1\nc,d,2\ne,f,3\ng,h,4,5\n", "line 4: more than one number"),
        (lines("{a},{b},{comma}\n"), "2 columns of numbers"),
        ("1\t2\t3\n4\t5\t6\n", "two words and a score"),
    ],
)
def test_bad_pairs_are_refused_with_the_cause(saved, text, cause):
    with pytest.raises(GramvecError, match=cause):
        read_pairs(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        ": family\nboy girl son daughter\n: gram8-plural\ncat cats ox oxen\n",
        "\ufeff:family\r\n\r\nboy  girl son daughter \r\n:gram8-plural\r\ncat cats ox oxen",
        "a,b,c,d\n: family,,,\nboy,girl,son,daughter\n: gram8-plural,,,\ncat,cats,ox,oxen\n",
        ": family\nboy\t\tgirl\tson\tdaughter\n: gram8-plural\ncat\tcats\tox\toxen\n",
        "Target,Word 3,Word 2,Word 1,Category,Note\ndaughter,son,girl,boy,family\noxen,ox,cats,cat,gram8-plural,odd\n",
        "Questions that I made up\n: family\nboy girl son daughter\n: gram8-plural\ncat cats ox oxen\n",
    ],
)
def test_every_form_gives_the_same_questions(saved, text):
    assert read_questions(saved(text)) == QUESTIONS


def test_questions_need_no_section(saved):
    assert read_questions(saved("new york\tusa\tparis\tfrance\n")) == [("", "new york", "usa", "paris", "france")]


@pytest.mark.parametrize("text", ["w x y z\nw x y\n", "w x y z\nnew york usa paris france\n"])
def test_a_question_has_four_words(saved, text):
    with pytest.raises(GramvecError, match="line 2"):
        read_questions(saved(text))


def test_published_sets_are_read_whole(data):
    sizes = [len(read_pairs(path)) for path in sorted(data.glob("eval/similarity/EN-*"))]
    assert sizes == [30, 3000, 287, 771, 65, 2034, 999, 144, 353, 252, 203, 130]
    splits = [read_pairs(data / f"eval/men/MEN_dataset_lemma_form.{split}") for split in ("dev", "test")]
    assert sorted(splits[0] + splits[1]) == sorted(read_pairs(data / "eval/similarity/EN-MEN-TR-3k.txt"))
    bird = read_pairs(data / "eval/bird/BiRD.txt")
    assert (len(bird), bird[1]) == (3345, ("access information", "inquiry", 0.565))
    names = ("questions-words", "questions-phrases", "MSR-syntax")
    assert [len(read_questions(data / f"eval/analogy/{name}.txt")) for name in names] == [19_544, 3218, 8000]
