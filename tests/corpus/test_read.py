import bz2
import gzip
import io
import json
import lzma
import tarfile
import textwrap
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from gramvec.corpus import blocks
from gramvec.corpus.archives import members
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.given import as_paths, spooled
from gramvec.corpus.markup import strip_markup
from gramvec.corpus.read import read_text
from gramvec.errors import GramvecError
from gramvec.files import own_folder
from gramvec.settings import Model, Reading

UNITS = ["The café, they said, is open.", 'R&D says "no" if a < b.']
TEXT = "\n".join(UNITS)
PARAGRAPHS = [
    "A river leaves the hills and slows down on the well-watered plain, where it drops the sand that it has "
    "carried. Farmers there have always known which fields will flood in spring and which will stay dry.",
    "Short one.",
    "Further on, the town has walls on both banks, and a café stands on each of its seven old bridges. Nobody "
    "remembers who built the first of them, though many families say that it was one of their own.",
] * 4


def units_in(path, raw=False, **reading):
    text = b"".join(read_text([path], Reading(**reading), raw)).decode()
    assert text.endswith("\n") or not text
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def spool_texts(texts, folder):
    return as_paths(texts, folder, Model())[0]


@pytest.fixture
def units(tmp_path):
    def units(content, name="corpus.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return units_in(tmp_path / name, **options)

    return units


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeff" + "\r\n\r\n".join(UNITS)),
        ("a.txt", "\r".join(UNITS)),
        ("wiki_00", f'<doc id="1" url="u" title="a>b">\n{TEXT.replace("&", "&amp;")}<br>formula_12\n</doc>\n'),
        ("wiki_01", json.dumps({"id": "1", "revid": "2", "url": "u", "title": "t", "text": f"{TEXT} codice_1"})),
        ("westbury.txt", f"{UNITS[0]}\n\n---END.OF.DOCUMENT---\n\n{UNITS[1]}\n---END.OF.DOCUMENT---\n"),
        ("a.csv", 'id,text\n1,"The café, they said, is open."\n2,\n3,"R&D says ""no"" if a < b."\n'),
        ("a.CSV", f"\ufeffMy texts;\r\n\r\nid;Text\r\n1;{UNITS[0]}\r\n;\r\n2;{UNITS[1]}\r\n"),
        ("a.csv", f"text\n{TEXT}"),
        ("a.tsv", f'note\ttext\n"open\t{UNITS[0]}\n"b" c\t{UNITS[1]}\n'),
        ("a.jsonl", "\n\n".join(json.dumps({"text": text}) for text in (UNITS[0], None, UNITS[1].split()))),
        ("a.json", json.dumps([{"text": text} for text in UNITS], indent=1)),
        ("a.json", json.dumps(UNITS, indent=1)),
        ("a.json", json.dumps(UNITS)),
        ("stdin", json.dumps(UNITS)),
        ("a.jsonl", json.dumps([{"text": text} for text in UNITS])),
        ("a.json", json.dumps([{"text": text, "n": float("nan")} for text in UNITS])),
        ("a.json", "".join(json.dumps({"text": text}, indent=1) for text in UNITS)),
        ("cirrus.json", "".join(f'{{"index": {{"_id": 1}}}}\n{json.dumps({"text": text})}\n' for text in UNITS)),
        ("a.tsv", f'title\ttext\n"Heroes\t{UNITS[0]}\nsingle 12"\t{UNITS[1].replace(chr(34), "&quot;")}\n'),
        ("a.xml", f"<news><headline>{UNITS[0]}</headline>\n<story>{UNITS[1]}</story></news>"),
        ("a.html", f"<div><p>{UNITS[0]}</p><svg><text>no</text><path d='M0'/></div><svg><path><p>{UNITS[1]}"),
        (
            "a.srt",
            "1\r\n00:00:00,300 --> 00:00:02,800\r\n{\\an8}The café,\r\n<i>they said,</i>\r\n\r\n"
            f"2\r\n00:00:03,000 --> 00:00:04,000\r\nis open.\r\n3\r\n00:00:05,000 --> 00:00:06,000\r\n{UNITS[1]}",
        ),
        (
            "a.vtt",
            f"WEBVTT\n\nNOTE not this\n\nfirst\n00:01.000 --> 00:02.000 align:start\n<v Ann>{UNITS[0]}\n\n"
            '00:03.000 --> 00:04.000\nR&amp;D <00:03.500>says "no" if a &lt; b.\n',
        ),
        ("a.ass", "[Events]\n" + "".join(f"Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{unit}\n" for unit in UNITS)),
        (
            "page",
            "<!DOCTYPE html><style>p {}</style><script>if (a<b) c()</script><!-- no --><![x]><p hidden>The "
            '<b>c</b>af&eacute;, they\nsaid,<br>is open.<li>R&amp;D says "no" if a &lt; b.',
        ),
        (
            "ukwac1.xml",
            '<text id="ukwac:http://a.example/b">\n'
            + "".join("<s>\n" + "".join(f"{word}\tNN\tx\n" for word in unit.split()) + "</s> \n" for unit in UNITS)
            + "</text>\n",
        ),
    ],
)
def test_every_format_gives_the_same_units(units, name, content):
    assert units(content, name) == UNITS


@pytest.mark.parametrize("packing", ["gz", "bz2", "xz", "zst"])
def test_compression_is_told_by_content_and_must_be_whole(units, tmp_path, packing):
    with xopen(path := tmp_path / f"a.{packing}", "w", threads=0) as file:
        file.write(TEXT)
    assert units(path.read_bytes(), "misnamed.txt") == units(TEXT, f"unpacked.{packing}") == UNITS
    with pytest.raises(GramvecError, match=r"cut\.txt is damaged or cut short"):
        units(path.read_bytes()[:-6], "cut.txt")


def test_archives(tmp_path, caplog):
    files = {"d/a.txt": UNITS[0].encode(), "d/b.txt.gz": gzip.compress(UNITS[1].encode()), "d/.x": b"x", "c.pdf": b"y"}
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive, tarfile.open(tmp_path / "a.tgz", "w:gz") as tar:
        for name, content in reversed(files.items()):
            archive.writestr(name, content)
        for name, content in files.items():
            (item := tarfile.TarInfo(f"./{name}")).size = len(content)
            tar.addfile(item, io.BytesIO(content))
    for path in tmp_path / "a.zip", tmp_path / "a.tgz":
        assert units_in(path) == UNITS and "c.pdf" in caplog.messages[-1] and "d/.x" in caplog.messages[-1]
        assert list(members(path, "?.*")) == [
            ("c.pdf", b"y"),
            ("d/a.txt", UNITS[0].encode()),
            ("d/b.txt.gz", UNITS[1].encode()),
        ]
        path.write_bytes(path.read_bytes()[:-9])
        with pytest.raises(GramvecError, match="cut short"):
            units_in(path)


def test_expansion_has_a_limit(units, monkeypatch):
    monkeypatch.setattr("gramvec.expansion.EXPANSION_ALLOWANCE", 10**5)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a " * 10**6)
    for content in gzip.compress(b"a " * 10**6), zipped.getvalue():
        with pytest.raises(GramvecError, match="unpacks to over 200 times"):
            units(content)


def test_parquet(units, tmp_path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"n": [1, 2, 3], "Body": [*UNITS, None]}), path := tmp_path / "a.parquet")
    assert units_in(path, column="body") == units(path.read_bytes(), "stdin", column="Body") == UNITS
    with pytest.raises(GramvecError, match="no column 'text'; set `column` to one of 'n', 'Body'"):
        units_in(path)
    with pytest.raises(GramvecError, match="not a whole Parquet file"):
        units(path.read_bytes()[:-9], "cut.parquet")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "The café is".encode("cp1252"), r"a\.txt is not utf-8 text after 'The caf'"),
        ("a.txt", "café".encode()[:-1], "not utf-8"),
        ("a.txt", "plain text".encode("utf-16-le"), "not utf-8"),
        ("a.csv", "text\ncafé".encode("utf-16"), r"a\.csv is not utf-8"),
        ("a.txt", b"%PDF-1.4 words", "not a text file"),
        ("a.csv", "id;body\n1;text", "no column 'text'; set `column` to one of 'id', 'body'"),
        ("a.csv", "id,text\n1,a\n2,b, c", "line 3: 3 cells under 2 columns"),
        ("a.csv", 'id,text\n1,"a\n2,b', "check the quotes"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": {"a": 1}}', "is not text"),
        ("a.tsv", "id\ttext\n1\tone\ntwo\n2\tthree", "line 3: 1 cell under 2 columns"),
        ("a.tsv", "id\ttext\tn\n1\tone\ntwo\t5\n", "line 3: 2 cells under 3 columns"),
        ("a.csv", 'id,text\n"1,a\n' + "2,b\n" * 30 + '12",c', "line 2: a quote is not closed"),
        ("a.csv", "text,text\na,b", "2 columns named 'text'"),
        ("a.json", '["a b", "c d"', "not valid JSON"),
        ("a.json", '["a", "b"]\n["c"]', "set `format` to jsonl"),
        ("a.jsonl", '{"body": "a"}\n{"id": 1}', "set `column` to one of 'body', 'id'"),
        ("a.conllu", "1\tone\n", "not a row of CoNLL-U"),
        ("a.html", "<div>" * 11_000, "elements open at once"),
    ],
)
def test_faults_name_the_file_and_cause(units, name, content, message):
    with pytest.raises(GramvecError, match=message):
        units(content, name)


def test_other_encodings_and_scripts(units):
    assert units(TEXT.encode("cp1252"), encoding="cp1252") == units(TEXT.encode("utf-16"), encoding="utf-16") == UNITS
    assert len(units("这 是 一个 已经 分词 的 句子 。\n" * 9)) == 9
    with pytest.raises(GramvecError, match="unknown encoding 'rot13'"):
        units(TEXT, encoding="rot13")


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ('one<br />two<ref name="a b">three</ref> H<sub>2</sub>O<!-- x <b> y -->', "one two three H2O"),
        ("&lt;br&gt;caf&eacute;&amp;nbsp;&#233;&#10;x \x1b[32mgreen\x1b[0m", "café é x green"),
        ("see (https://a.example/b?c=d_e), then<script>go()</script>stop", "see ( ), then stop"),
        *(
            (text, text)
            for text in (
                "a < b > c",
                "if a<b and c>d",
                "x <3 y",
                "List<String> or vector<int>",
                "AT&T; R&D &no; a//b 1/2 formula_1",
            )
        ),
    ],
)
def test_markup_goes_and_text_stays(marked, clean):
    assert strip_markup(marked.encode()).decode().split() == clean.split()


def test_raw_keeps_tokens(units):
    assert units("a <unk> &amp; http://b.example", raw=True) == ["a <unk> &amp; http://b.example"]
    assert units('<doc id="1">\na &amp; b\n</doc>', raw=True) == ["a & b"]


@pytest.mark.parametrize("width", [40, 57, 72, 80, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n\r\n"])
def test_wrapped_text_has_the_units_of_unwrapped_text(units, tmp_path, width, gap):
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert units(wrapped) == units_in(spool_texts([wrapped], tmp_path)) == units("\n".join(PARAGRAPHS)) == PARAGRAPHS
    assert len(units(wrapped, unit="line")) > len(PARAGRAPHS)


def test_short_lines_end_paragraphs_where_no_blank_lines_do(units):
    assert units("\n".join(textwrap.fill(paragraph, 60) for paragraph in PARAGRAPHS)) == PARAGRAPHS


def test_lines_that_are_units_stay(units):
    sentences = [f"{sentence.rstrip('.')}." for paragraph in PARAGRAPHS for sentence in paragraph.split(". ")]
    records = [" ".join(f"w{100 + line + word}" for word in range(12)) for line in range(40)]
    for lines in sentences, [sentence[:-1].lower() for sentence in sentences], records:
        assert units("\n".join(lines)) == units("\n".join(lines[:5]) + "\n\n" + "\n".join(lines[5:])) == lines


def test_unit_overrides(units):
    assert units("a\nb\n\nc", unit="paragraph") == ["a b", "c"]
    assert units("a\nb\n\nc", unit="file") == ["a b c"]
    assert units('<doc id="1" title="t">\na\nb\n</doc>\n<doc id="2">\nc\n</doc>', unit="file") == ["a b", "c"]
    assert units('text\n"a\nb"\nc', "a.csv", unit="file") == ["a b", "c"]


@given(
    st.lists(st.lists(st.sampled_from(["a", "café", "😀", "long" * 9]), min_size=1, max_size=60), max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-16"]),
    st.sampled_from(["line", "paragraph"]),
    st.integers(7, 99),
)
def test_units_do_not_depend_on_where_blocks_end(tmp_path_factory, lines, end, encoding, unit, size):
    within = end if unit == "paragraph" else " "
    path = tmp_path_factory.getbasetemp() / "blocks.txt"
    path.write_bytes((end * 2).join(map(within.join, lines)).encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK", size)
        assert units_in(path, encoding=encoding, unit=unit) == list(map(" ".join, lines))


def test_one_huge_line_comes_in_bounded_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 1000)
    monkeypatch.setattr(blocks, "MAX_UNBROKEN", 5000)
    (path := tmp_path / "text8").write_text(' wörd <img src="a b c d">' * 5000, encoding="utf-8")
    found = list(read_text([path], Reading()))
    assert max(map(len, found)) < 2000 and all(block.endswith(b" ") for block in found[:-1])
    assert b"".join(found).decode().split() == ["wörd"] * 5000 and b"".join(found).count(b"\n") == 1
    path.write_text("語" * 9000, encoding="utf-8")
    found = list(read_text([path], Reading()))
    assert max(map(len, found)) < 8000 and "".join(map(bytes.decode, found)) == "語" * 9000 + "\n"


def test_folders_are_sorted_and_what_is_skipped_is_listed(tmp_path, caplog):
    files = {"b/z.txt": "z", "b/A": "a", "a.md": "a", ".git/c": "c", "d.pdf": "d", "e": "\0\1", "f.csv": "id,n\n1,2"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    (tmp_path / "b/loop").symlink_to(tmp_path)
    found = [file.path.relative_to(tmp_path).as_posix() for file in corpus_files([tmp_path], Reading())]
    assert found == ["a.md", "b/A", "b/z.txt"]
    for note in ".git (hidden)", "d.pdf, e (not text)", "f.csv (no column of text)", "b/loop (already read":
        assert note in caplog.text
    (tmp_path / ".git/c").rename(tmp_path / ".git/c.pdf")
    with pytest.raises(GramvecError, match=r"has no text files; skipped c\.pdf"):
        corpus_files([tmp_path / ".git"], Reading())


def test_spooling(tmp_path):
    assert units_in(spool_texts(iter([f"{UNITS[0]}\n", "", UNITS[1].split()]), tmp_path), encoding="cp1252") == UNITS
    assert units_in(spooled([gzip.compress(TEXT.encode())], tmp_path, "stdin")) == UNITS
    assert units_in(spool_texts(["half \ud83d", {"text": "a \ud83d", "n": float("nan")}], tmp_path)) == [
        "half ?",
        "a ?",
    ]
    with pytest.raises(GramvecError, match="item 1 of the corpus is nan"):
        spool_texts(["a", float("nan")], tmp_path)


def test_two_corpora_spooled_at_once_stay_apart(tmp_path):
    kept = []

    def slow():
        yield "one cat"
        kept.append(spool_texts(["a dog"], tmp_path))
        yield "two cats"

    assert units_in(spool_texts(slow(), tmp_path)) == ["one cat", "two cats"]
    assert units_in(kept[0]) == ["a dog"]


@pytest.mark.parametrize(("pack", "place"), [(lzma.compress, 30), (bz2.compress, 5), (gzip.compress, 20)])
def test_every_stream_of_a_packed_file_is_read_or_refused(units, pack, place):
    one = pack(f"{TEXT}\n".encode())
    assert units(one * 3) == UNITS * 3
    (damaged := bytearray(one * 3))[len(one) + place] ^= 255
    with pytest.raises(GramvecError, match="damaged"):
        units(bytes(damaged))


def test_a_tar_is_read_to_its_end_or_refused(units):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT) as tar:
        for number, unit in enumerate(UNITS):
            (item := tarfile.TarInfo(f"{number}.txt")).size = len(unit.encode())
            tar.addfile(item, io.BytesIO(unit.encode()))
    whole = buffer.getvalue()
    assert units(whole) == UNITS
    cut, flipped, zeroed = whole[:1100], whole[:1027] + b"?" + whole[1028:], whole[:1024] + bytes(512) + whole[1536:]
    for damaged in whole[:1024], cut, flipped, zeroed:
        with pytest.raises(GramvecError, match="damaged or cut short"):
            units(damaged)


def test_text_is_not_taken_for_what_it_resembles(units):
    for lines in ["a" * 255 + " gustar mucho"], ["BZh is how it begins"], ["<Interview>", "Ann\tI see.", "Bo\tYou do."]:
        assert units("\n".join(lines)) == [line.replace("\t", " ") for line in lines]


def test_a_table_under_another_name(units):
    table = f"id\tbody\n1\t{UNITS[0]}\n2\t{UNITS[1]}\n"
    assert units(table, "stdin", column="body") == units(table, "a.txt", column="body") == UNITS
    assert units(table.replace("body", "text"), "a.dat", format="tsv") == units(TEXT, "a.csv", format="text") == UNITS


def test_quoted_cells_of_a_tsv_may_hold_line_ends_and_tabs(units):
    assert units('id\ttext\n1\t"a\nb ""c""\n1.\td"\n2\te\n', "a.tsv") == ["a", 'b "c"', "1. d", "e"]


def test_conllu_gives_the_text_as_it_was_written(units):
    rows = [("1-2", "Don't"), ("1", "Do"), ("2", "n't"), ("2.1", "go"), ("3", "stop"), ("4", "!")]
    sentence = "".join(
        "\t".join([number, form, *"_" * 7, "SpaceAfter=No" if form == "stop" else "_"]) + "\n" for number, form in rows
    )
    assert units(f"# sent_id = 1\n{sentence}\n{sentence}", "a.conllu") == ["Don't stop!"] * 2


def test_a_stray_angle_bracket_in_a_page_costs_no_text(units):
    assert units("<pre>" + "if a<b then go\n" * 50_000 + "</pre>", "a.html")[0].count("a<b then go") == 50_000


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("the harb-\nour", "the harbour"),
        ("the Harb- \n  our, a harbour", "the Harbour, a harbour"),
        ("a neigh\xad\nbour", "a neighbour"),
        ("a well-\nknown Anglo-\nSaxon son-in-\nlaw in 1914-\n18", "a well-known Anglo-Saxon son-in-law in 1914-18"),
        ("we co-\noperate, and co-operate on a tea-\nset", "we co-operate, and co-operate on a tea-set"),
        ("a long term, long-\nterm", "a long term, long-term"),
        ("die Stra-\nße und кни-\nга", "die Straße und книга"),
    ],
)
def test_a_word_broken_at_a_line_end_is_mended(units, broken, whole):
    assert units(broken, unit="paragraph") == units(f'text\n"{broken}"', "a.csv", unit="paragraph") == [whole]


def test_lines_that_are_units_are_joined_only_for_a_known_word(units):
    assert units("I was go-\nyes\nthe harb-\nour, a harbour") == ["I was go-", "yes", "the harbour, a harbour"]
    assert units("a neigh\xad\nbour", unit="line") == ["a neighbour"]


def test_encoding_errors_reach_every_decoder(units, tmp_path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"text": ["a MARK b"]}), tmp_path / "a.pq", compression="none")
    parquet = (tmp_path / "a.pq").read_bytes().replace(b"MARK", b"c\xffde")
    files = {"a.txt": b"a c\xffde b", "a.csv": b"text\na c\xffde b", "a.jsonl": b'"a c\xffde b"', "a.pq": parquet}
    for name, content in files.items():
        assert units(content, name, encoding_errors="ignore") == ["a cde b"]
        assert units(content, name, encoding_errors="replace") == ["a c\ufffdde b"]
        with pytest.raises(GramvecError, match="encoding_errors"):
            units(content, name)


def test_our_own_files_are_never_a_corpus(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "walks.txt").write_text("10 11 12\n11 12 13\n")
    (tmp_path / "vectors.txt").write_text("a 0.5 -0.25\nb 0.1 0.2\n")
    (tmp_path / "report.html").write_text('<!doctype html><meta name="generator" content="gramvec"><p>Scores')
    (own_folder(tmp_path / "results") / "table.md").write_text("Scores")
    spool_texts(UNITS, tmp_path)
    found = corpus_files([tmp_path], Reading(), skipped := [])
    text = b"".join(read_text([file.path for file in found], Reading()))
    assert (text.decode().split(), len(skipped)) == ([*TEXT.split(), "10", "11", "12", "11", "12", "13"], 3)
    with pytest.raises(GramvecError, match="holds vectors"):
        corpus_files([tmp_path / "vectors.txt"], Reading())


def test_a_folder_may_be_deeper_than_the_stack(tmp_path):
    folder = tmp_path
    for _ in range(1100):
        (folder := folder / "d").mkdir()
    (folder / "a.txt").write_text(TEXT)
    try:
        assert [file.path.name for file in corpus_files([tmp_path], Reading())] == ["a.txt"]
    finally:  # pytest removes folders by recursion
        (folder / "a.txt").unlink()
        while folder != tmp_path:
            folder.rmdir()
            folder = folder.parent


@given(st.lists(st.text(st.sampled_from('ab "\\,]}é😀'), max_size=30), max_size=9), st.integers(8, 200), st.booleans())
def test_json_does_not_depend_on_where_its_pieces_end(tmp_path_factory, texts, size, ascii_only):
    path = tmp_path_factory.getbasetemp() / "pieces.json"
    path.write_text(json.dumps([{"n": -1.5e9, "text": text} for text in texts], ensure_ascii=ascii_only), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gramvec.corpus.json_table.BLOCK", size)
        assert units_in(path) == [" ".join(text.split()) for text in texts if text.strip()]


@pytest.mark.parametrize("size", [17, 40, 101])
def test_a_page_does_not_depend_on_where_blocks_end(units, monkeypatch, size):
    for module in "blocks", "webpages":
        monkeypatch.setattr(f"gramvec.corpus.{module}.BLOCK", size)
    page = "<div><p>a <b>b</b>c</p><!-- <p>no</p> --><script>w('<p>no</p>')</script><p>d</p></div>" * 30
    assert units(page, "a.html") == ["a bc", "d"] * 30
