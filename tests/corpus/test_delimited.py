import pytest

from gramvec.corpus.delimited import number, read_rows
from gramvec.errors import GramvecError


@pytest.fixture
def rows(tmp_path):
    def rows(content, columns, **options):
        (path := tmp_path / "rows.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return [row.cells for row in read_rows(path, columns, **options)]

    return rows


@pytest.mark.parametrize(
    "content",
    [
        "give up\tquit\t7.5\ncafé\t#tea\t3\n",
        "\ufeffgive\xa0up,quit,7.5\r\n\r\n,,\r\ncafé,#tea,3",
        "sep=;\nMy pairs;;\nWord 1;WORD2;Score\ngive up;quit;7,5\ncafé;#tea;3\n",
        '# a comment\r"give up", "quit", "7,5"\r"café", "#tea", 3\r',
        '"give up"  quit 7.5\ncafé #tea\t3\n',
        ",give up,quit,7.5,\n,café,#tea,3,\n",
        "| word1 | word2 | score |\n|---|---|---|\n| give up | quit | 7.5 |\n| café | #tea | 3 |\n",
    ],
)
def test_the_same_table_however_it_was_saved(rows, content):
    found = rows(content, 3, header=["word1", "word2", "score"])
    assert [(first, second, number(score)) for first, second, score in found] == [
        ("give up", "quit", 7.5),
        ("café", "#tea", 3),
    ]


def test_a_list_has_one_entry_a_line(rows):
    found = rows('Word\n"washington, d.c."\nnew york;;\nword\n5" disk\n', 1, header=["word"])
    assert found == [["washington, d.c."], ["new york"], ["word"], ['5" disk']]


def test_headings_stay_in_place(rows):
    assert rows(": one\na,b\n: two words,\nc,d\n", 2, headings=":") == [
        [": one"],
        ["a", "b"],
        [": two words"],
        ["c", "d"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\n\nc\n", "line 3: expected 2 columns"),
        ("a b\ngive up quit\nc d\n", "line 2: 3 words where other lines have 2"),
        ("\n# nothing\n", "no rows"),
        ("a,b\ncafé,c".encode("cp1252"), "line 2: not utf-8"),
        ("a,b".encode("utf-16-le"), "not utf-8"),
    ],
)
def test_faults_name_their_place(rows, content, message):
    with pytest.raises(GramvecError, match=message):
        rows(content, 2)


def test_a_first_row_that_lacks_a_cell_is_no_title(rows):
    with pytest.raises(GramvecError, match="line 1: expected 3 columns"):
        rows("gem\t\t3.9\nnoon\tmidday\t3.8\n", 3)


def test_only_finite_numbers_are_numbers():
    assert [number(cell) for cell in ("-1.5", "−2", ",5", "1e3", "７．５")] == [-1.5, -2, 0.5, 1000, 7.5]
    assert not any(number(cell) is not None for cell in ("nan", "inf", "1e999", "1_0", "1.234,5", "", "9" * 400))
