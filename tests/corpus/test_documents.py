import itertools
import json
import logging
import threading
import time

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import stage

from gramvec.corpus.encode import encode_part
from gramvec.corpus.gather import gather_stream
from gramvec.corpus.given import as_paths, for_corpus
from gramvec.corpus.read import read_documents
from gramvec.corpus.stream import Stream
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.room import MIB, RESERVED, TooLittleMemoryError
from gramvec.settings import Model, Reading

TABLE = pd.DataFrame(
    {
        "Party": ["Whig", " whig", None, "Tory", "Tory"],
        "year": pd.Series([1841, 1842, 1843, None, 1845], dtype=object),
        "text": ["One, two.\nThree four", "five six", "seven eight", "nine ten", None],
    }
)


def stream_from(folder, files, normalize="words", max_tokens=None, **reading):
    parts = [
        stage(encode_part, folder, files=[file], reading=Reading(**reading), normalize=normalize) for file in files
    ]
    return Stream(stage(gather_stream, folder, parts=parts, normalize=normalize, max_tokens=max_tokens))


def words_of_documents(stream):
    starts = stream.document_starts
    assert starts[-1] == len(stream.ids)
    return [[stream.tokens[i] for i in stream.ids[a:b] if i >= 0] for a, b in itertools.pairwise(starts)]


@pytest.fixture(params=["csv", "jsonl", "parquet", "frame", "dicts"])
def table(request, tmp_path):
    if request.param in ("frame", "dicts"):
        return as_paths(TABLE if request.param == "frame" else TABLE.to_dict("records"), tmp_path, Model())
    path = tmp_path / f"a.{request.param}"
    if request.param == "jsonl":
        TABLE.to_json(path, orient="records", lines=True)
    else:
        getattr(TABLE, f"to_{request.param}")(path)
    return [path]


def test_rows_keep_their_columns_and_their_places(table, tmp_path):
    found = list(read_documents(table, Reading(), ["party", "YEAR"]))
    assert [(*row.columns.values(), row.text) for row in found] == [
        ("Whig", "1841", "One, two.\nThree four"),
        ("whig", "1842", "five six"),
        (None, "1843", "seven eight"),
        ("Tory", None, "nine ten"),
    ]
    assert list(map(len, words_of_documents(stream_from(tmp_path, table)))) == [4, 2, 2, 2]
    with pytest.raises(GramvecError, match=r"no column 'partie'; it has .*'Party'"):
        list(read_documents(table, Reading(), ["partie"]))


def test_where_selects_rows(table, tmp_path):
    def texts(where):
        return [row.text[:3] for row in read_documents(table, Reading(where=where))]

    assert texts("party=WHIG") == ["One", "fiv"]
    assert texts({"party": "whig", "year": [1842, 1843]}) == ["fiv"]
    assert texts(["party=Tory", "Party="]) == ["sev", "nin"]
    assert words_of_documents(stream_from(tmp_path, table, where="party=tory")) == [["nine", "ten"]]
    with pytest.raises(GramvecError, match="no document has party=Wig"):
        stream_from(tmp_path, table, where=["party=Tory", "party=Wig"])


def test_articles_and_files_are_documents(tmp_path):
    (wiki := tmp_path / "wiki_00").write_text(
        '<doc id="1" title="A &amp; B">\na b\n</doc>\n<doc id="2">\nc d\n</doc>\n'
    )
    (plain := tmp_path / "old.txt").write_text("e f\ng h")
    assert [
        (found.kind, found.label, found.columns, found.text)
        for found in read_documents([wiki, plain], Reading(), ["file"])
    ] == [
        ("article", "A & B", {"file": "wiki_00"}, "a b"),
        ("article", "wiki_00, article 2", {"file": "wiki_00"}, "c d"),
        ("file", "old.txt", {"file": "old.txt"}, "e f\ng h"),
    ]
    assert words_of_documents(stream_from(tmp_path, [wiki, plain], max_tokens=5)) == [["a", "b"], ["c", "d"], ["e"]]
    assert words_of_documents(stream_from(tmp_path, [wiki], where="id=2")) == [["c", "d"]]


@given(
    st.lists(st.lists(st.sampled_from(["a", "b,", "...", "\n", "<br>", "<!--"]), max_size=9), max_size=9),
    st.integers(9, 99),
)
def test_the_stream_and_the_documents_agree(tmp_path_factory, texts, size):
    folder = tmp_path_factory.mktemp("documents")
    files = as_paths(["c " * 40, *map(" ".join, texts)], folder, Model()) * 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gramvec.corpus.blocks.BLOCK", size)
        expected = [list(filter(str.isalpha, found.text)) for found in read_documents(files, Reading())]
        assert words_of_documents(stream_from(folder, files)) == expected


def test_reading_ends_with_an_account(tmp_path, caplog):
    TABLE.to_csv(path := tmp_path / "a.csv")
    with caplog.at_level(logging.INFO, "gramvec"):
        stream_from(tmp_path, [path], where="party=whig")
    assert caplog.messages == [
        "Read 6 words, 6 of them distinct, in 1 CSV file (2 rows); "
        "left out 2 rows that `where` does not select and 1 row without text"
    ]


def test_a_column_that_no_file_has_is_refused(tmp_path):
    (plain := tmp_path / "a.txt").write_text("some words\n")
    (table := tmp_path / "a.csv").write_text("body\nmore words\n")
    assert stream_from(tmp_path, [plain, table], column="body").summary.words == 4
    with pytest.raises(GramvecError, match="no file is a table with that column"):
        stream_from(tmp_path, [plain], column="body")


def test_a_flat_list_of_words_is_refused(tmp_path):
    words = ("it rained and the river rose over the old road for days " * 9 + "and/or").split()
    with pytest.raises(GramvecError, match="flat list of words"):
        stream_from(tmp_path, as_paths(words, tmp_path, Model()))


def test_lists_of_tokens_are_taken_as_they_are(tmp_path):
    baskets = [["whole milk", "Tea", "<b>"], ["tea", "U.S."]]
    (path := tmp_path / "a.jsonl").write_text("".join(json.dumps({"text": basket}) + "\n" for basket in baskets))
    for files in as_paths(baskets, tmp_path, Model()), [path]:
        assert for_corpus(Model(), files).normalize == "none"
        assert words_of_documents(stream_from(tmp_path, files, "none")) == baskets
        assert for_corpus(Model(normalize="words"), files).normalize == "words"
    assert for_corpus(Model(), [path, *as_paths(["a text"], tmp_path, Model())]).normalize == "words"


@pytest.mark.parametrize(("name", "form"), [("a.csv", 'id,text\n1,"{}"\n'), ("a.json", '[{{"text": "{}"}}]')])
def test_a_row_that_memory_cannot_hold_is_refused(tmp_path, name, form):
    (path := tmp_path / name).write_text(form.format("a few words " * MIB))
    arguments = {"files": [path], "reading": Reading(), "normalize": "words"}
    with pytest.raises(TooLittleMemoryError, match=r"a row of over 4\.0 MiB"):
        stage(encode_part, tmp_path, Job(1, RESERVED + 64 * MIB), **arguments)
    assert stream_from(tmp_path, [path]).summary.words == 3 * MIB


def test_work_on_other_threads_ends_when_its_caller_is_interrupted():
    begun, done = threading.Event(), []

    def part(_):
        for block in in_order(lambda block: (begun.set(), time.sleep(0.01)), range(1000), 1):
            done.append(block)

    def parts():
        yield from range(3)
        begun.wait()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(in_order(part, parts(), 2))
    assert len(done) < 500


def test_parquet_is_read_a_few_long_rows_at_a_time(tmp_path):
    import pyarrow.parquet

    book = "a few words " * 20_000
    pyarrow.parquet.write_table(pyarrow.table({"text": [book] * 200}), path := tmp_path / "a.parquet")
    before = pyarrow.total_allocated_bytes()
    held = [pyarrow.total_allocated_bytes() - before for _ in read_documents([path], Reading())]
    assert len(held) == 200 and max(held) < 50 * len(book)
