import gzip
import io
import json
import tarfile
import textwrap
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from gramvec.corpus import archives, blocks
from gramvec.corpus.archives import members
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.markup import strip_markup
from gramvec.corpus.read import read_text
from gramvec.corpus.spool import spool_stream, spool_texts
from gramvec.errors import GramvecError
from gramvec.settings import Reading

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
        (
            "page",
            "<!DOCTYPE html><style>p {}</style><script>if (a<b) c()</script><!-- no --><![x]><p hidden>The "
            '<b>c</b>af&eacute;, they\nsaid,<br>is open.<li>R&amp;D says "no" if a &lt; b.',
        ),
        (
            "ukwac1.xml",
            '<text id="ukwac:http://a.example/b">\n'
            + "".join("<s>\n" + "".join(f"{word}\tNN\tx\n" for word in unit.split()) + "</s>\n" for unit in UNITS)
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
    monkeypatch.setattr(archives, "EXPANSION_ALLOWANCE", 10**5)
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
        ("a.txt", "这是一个没有空格的句子，它需要先分词才能使用。\n" * 3, "segment it into words first"),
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
        *((text, text) for text in ("a < b > c", "if a<b and c>d", "x <3 y", "AT&T; R&D &no; a//b 1/2 formula_1")),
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
    path.write_text("x" * 9000)
    with pytest.raises(GramvecError, match="without a space"):
        units_in(path)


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
    assert units_in(spool_stream(io.BytesIO(gzip.compress(TEXT.encode())), tmp_path)) == UNITS
    with pytest.raises(GramvecError, match="item 1 of the corpus is nan"):
        spool_texts(["a", float("nan")], tmp_path)
