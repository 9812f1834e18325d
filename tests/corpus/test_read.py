import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from units import TEXT, UNITS, units_in

from gramvec.corpus import blocks
from gramvec.corpus.read import read_text
from gramvec.errors import GramvecError
from gramvec.settings import Reading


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


def test_text_is_not_taken_for_what_it_resembles(units):
    for lines in ["a" * 255 + " gustar mucho"], ["BZh is how it begins"], ["<Interview>", "Ann\tI see.", "Bo\tYou do."]:
        assert units("\n".join(lines)) == [line.replace("\t", " ") for line in lines]


def test_conllu_gives_the_text_as_it_was_written(units):
    rows = [("1-2", "Don't"), ("1", "Do"), ("2", "n't"), ("2.1", "go"), ("3", "stop"), ("4", "!")]
    sentence = "".join(
        "\t".join([number, form, *"_" * 7, "SpaceAfter=No" if form == "stop" else "_"]) + "\n" for number, form in rows
    )
    assert units(f"# sent_id = 1\n{sentence}\n{sentence}", "a.conllu") == ["Don't stop!"] * 2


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
