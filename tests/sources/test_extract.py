import bz2
import re
import subprocess
import sys
import time

import psutil
import pytest
from mirror import dump_of

from gramvec.cli.app import main
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.read import read_text
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.settings import Reading
from gramvec.sources import extract as extraction
from gramvec.sources.extract import extract

PAGES = [
    ("Star Wars: A Café", 0, "'''R&D''' in [[Paris|town]]{{cite|x}}<ref>note</ref>, <math>x^2</math> a < b.\n* item"),
    ("Talk:Star", 1, "Chatter."),
    ("Stars", 0, "#REDIRECT [[Star]]"),
    ("Template method", 0, "A pattern.\n== Use ==\nOften."),
]
ENGLISH = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
WORDS = "Star Wars: A Café R&D in town, a < b. Template method A pattern. Use. Often."


def extracted(dump, folder, threads=1):
    assert corpus_files([dump], Reading())[0].kind == "dump"
    extract(folder / "out.txt", Job(threads=threads), dump=dump)
    return b"".join(read_text([folder / "out.txt"], Reading())).decode()


@pytest.mark.parametrize(("encoding", "threads"), [("utf-8", 1), ("utf-16", 2)])
def test_articles_come_out_as_clean_text(tmp_path, encoding, threads):
    (dump := tmp_path / "odd.name").write_bytes(bz2.compress(dump_of(PAGES).encode(encoding)))
    assert extracted(dump, tmp_path, threads).split() == WORDS.split()


def test_the_command_writes_articles_and_replaces_nothing_unasked(tmp_path, capsys):
    def status(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["extract", *map(str, arguments), "--threads", "1"])
        return stopped.value.code

    (dump := tmp_path / "dump.xml").write_text(dump_of(PAGES), encoding="utf-8")
    (out := tmp_path / "text.txt").write_text("mine")
    assert (status(dump, "-o", out), status(dump, "-o", dump, "--force"), out.read_text()) == (1, 1, "mine")
    assert status(out, "-o", tmp_path / "other.txt") == 1 and "is not a MediaWiki dump" in capsys.readouterr().err
    assert status(dump, "-o", out, "--force") == 0
    articles = out.read_text(encoding="utf-8").split("\n\n")
    assert articles == ["Star Wars: A Café\nR&D in town, a < b.", "Template method\nA pattern.\nUse.\nOften.", ""]
    assert sorted(tmp_path.iterdir()) == [dump, out]


@pytest.mark.parametrize("cut", [lambda xml: xml[:-12], lambda xml: xml[:400], lambda xml: bz2.compress(xml)[:-5]])
def test_a_dump_that_is_cut_short_is_an_error(tmp_path, cut):
    (dump := tmp_path / "dump.xml").write_bytes(cut(dump_of(PAGES).encode()))
    with pytest.raises(GramvecError, match=r"dump\.xml is .*cut short"):
        extract(tmp_path / "out.txt", Job(), dump=dump)


def test_the_text_does_not_depend_on_the_day(tmp_path):
    text = "In {{CURRENTYEAR}} it is {{#if: 1 | {{CURRENTMONTH}} }} {{formatnum:12}} km to {{a|{{b|c}}}} {{PAGENAME}}."
    (dump := tmp_path / "dump.xml").write_text(dump_of([("Rome", 0, text), ("Stub", 0, "{{stub}}")]))
    assert extracted(dump, tmp_path).split() == ["Rome", "In", "it", "is", "12", "km", "to", "Rome.", "Stub"]


def test_a_dump_without_articles_is_an_error(tmp_path):
    (dump := tmp_path / "dump.xml").write_text(dump_of(PAGES[1:3]))
    with pytest.raises(GramvecError, match="holds no articles"):
        extract(tmp_path / "out.txt", Job(), dump=dump)


@pytest.mark.parametrize("program", ["import time; time.sleep(60)", "print('</doc>')"])
def test_an_extractor_that_stalls_or_loses_articles_is_an_error(tmp_path, monkeypatch, program):
    monkeypatch.setattr(extraction, "_COMMAND", ("-c", program))
    monkeypatch.setattr(extraction, "STALL_SECONDS", 0.2)
    (dump := tmp_path / "dump.xml").write_text(dump_of(PAGES), encoding="utf-8")
    with pytest.raises(GramvecError, match=r"gave up after [01] articles"):
        extract(tmp_path / "out.txt", Job(), dump=dump)
    assert not [
        child for child in psutil.Process().children() if child.status() != "zombie" and program in child.cmdline()
    ]
    assert "wikiextractor" not in sys.modules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "articles", "opening"),
    [
        (ENGLISH, 106, "Anarchism"),
        ("enwiki-table-markup.xml.bz2", 5, "Constructive"),
        ("bgwiki-latest-pages-articles-shortened.xml.bz2", 1, "Григориански"),
        ("enwiki-20250201-70pages.xml.bz2", 6, "Anarchism"),
    ],
)
def test_real_dumps(data, tmp_path, name, articles, opening):
    text = extracted(data / "dumps" / name, tmp_path)
    assert text.split()[0] == opening and not any(debris in text for debris in ("&amp;", "<ref", "formula_", "</doc"))
    assert (tmp_path / "out.txt").read_bytes().count(b"</doc>") == articles


@pytest.mark.slow
@pytest.mark.parametrize("name", ["itwiki-small.xml.gz", ENGLISH])
def test_real_text_equals_wikiextractor_run_directly(data, tmp_path, name):
    command = [sys.executable, *extraction._COMMAND, "--processes", "2", str(data / "dumps" / name)]
    (tmp_path / "direct.txt").write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    direct = b"".join(read_text([tmp_path / "direct.txt"], Reading())).decode()
    debris = re.compile(time.strftime("%Y") + "|}}")  # of CURRENTYEAR, and of templates that it fails to expand
    assert debris.sub("", extracted(data / "dumps" / name, tmp_path)).split() == debris.sub("", direct).split()


@pytest.mark.slow
@pytest.mark.parametrize("wiki", ["jawiki", "ukwiki"])
def test_real_truncated_dumps(data, tmp_path, wiki):
    with pytest.raises(GramvecError, match="cut short"):
        extracted(data / f"dumps/{wiki}-truncated-100k.xml.xz", tmp_path)


def test_extraction_stops_soon_after_max_tokens(tmp_path):
    pages = [(f"Page {number}", 0, "Some words about a thing. " * 200) for number in range(1500)]
    (dump := tmp_path / "dump.xml").write_text(dump_of(pages))
    extract(tmp_path / "cut.txt", Job(1), dump=dump, max_tokens=20_000)
    words = (tmp_path / "cut.txt").read_text().count("Some words") * 5
    assert 20_000 <= words < 750_000  # of 1.5M; how much is under way by then depends on the machine
