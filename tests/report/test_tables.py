import csv
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gramvec.report import cells, latex
from gramvec.report.tables import Panel, write_csv, write_markdown, write_table

AWKWARD = [
    *("<script>alert(1)</script>", "=1+1", "a|b", "100%", "$x$", "a_b_c", "_a_", "*b*", "`c`", "[d](e)", "&amp;"),
    *("a & b", "back\\slash", "\\|", "{x}", "~~y~~", "#1", "x^2", "a--b", "!`", "[1cm]", "*", "café", "Łódź"),
    *("Москва", "東京", "🙂", "<NN>", "stall.v.07"),
]


def rendered(markdown):
    """The text of each heading, cell and note, as a CommonMark parser reads it. Markup shows as its type."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    return [
        "".join(part.content if part.type == "text" else f"<<{part.type}>>" for part in block.children)
        for block in blocks
        if block.type == "inline"
    ]


@pytest.fixture
def awkward(tmp_path):
    rows = [{"Term": text, "Score": "0.5"} for text in AWKWARD]
    notes = [f"Note: {' '.join(AWKWARD)}"]
    write_table(tmp_path / "t.csv", "Title $x$ #", [Panel("a|b *c*", rows)], notes, [{"term": t} for t in AWKWARD])
    return tmp_path / "t.csv"


def test_markdown_keeps_text_as_text(awkward):
    texts = rendered(awkward.with_suffix(".md").read_text(encoding="utf-8"))
    assert texts[:4] == ["Title $x$ #", "a|b *c*", "Term", "Score"]
    assert texts[4:-1:2] == AWKWARD
    assert texts[-1] == f"Note: {' '.join(AWKWARD)}"


@given(st.text("ab1 \n\\|_*`[]()<>&;#!~$:-", min_size=1).filter(str.strip))
def test_any_cell_reads_back_from_markdown(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.md"
    write_markdown(path, "T", [Panel("P", [{"A": text, "B": "1"}])], [])
    assert rendered(path.read_text(encoding="utf-8"))[4:] == [" ".join(text.split()), "1"]


def test_markdown_is_aligned_as_plain_text(tmp_path):
    rows = [{"Model": "東京", "ρ": "-0.125"}, {"Model": "plain"}]
    write_table(tmp_path / "t.csv", "Title", [Panel("Panel", rows), Panel("No rows", [])], ["A note."], [])
    assert (tmp_path / "t.md").read_text(encoding="utf-8").splitlines() == [
        "# Title",
        "",
        "## Panel",
        "",
        "| Model |      ρ |",
        "| ----- | -----: |",
        "| 東京  | -0.125 |",
        "| plain |      – |",
        "",
        "- A note.",
    ]


def test_csv_disarms_formulas_and_rounds_numbers(tmp_path):
    texts = ["=1+1", " +1", "-x", "@sum", "a=b", 'say "hi", ok']
    numbers = [-0.123456, 0.00002, -1e-12, float("nan"), None, 3]
    write_csv(
        tmp_path / "t.csv", [{"text": text, "number": number} for text, number in zip(texts, numbers, strict=True)]
    )
    with (tmp_path / "t.csv").open(newline="") as file:
        columns = list(zip(*csv.reader(file), strict=True))
    assert columns[0] == ("text", "'=1+1", "' +1", "'-x", "'@sum", "a=b", 'say "hi", ok')
    assert columns[1] == ("number", "-0.1235", "2e-05", "0.0", "", "", "3")


def test_latex_escapes():
    assert "gramvecletter" not in latex.escape("“quoted” ρ ±0.1 –")
    assert latex.escape("100% of $x$ & a_b") == r"100\% of \$x\$ \& a\_b"
    assert latex.escape("\\input{x} --- é Ж") == r"\textbackslash{}input\{x\} -{}-{}- é \gramvecletter{Ж}{0416}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("document", ["t.tex", "twice.tex"])
def test_latex_compiles_alone_and_inside_a_bare_document(awkward, document):
    every_latin_letter = "".join(map(chr, range(0x21, 0x250)))
    write_table(awkward.with_name("u.csv"), "Long", [Panel("P", [{"A": "word " * 30}])], [every_latin_letter], [])
    awkward.with_name("twice.tex").write_text(
        r"\documentclass{article}\begin{document}\input{t}\input{u}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", document]
    done = subprocess.run(command, cwd=awkward.parent, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-800:]
    assert (awkward.parent / document).with_suffix(".pdf").stat().st_size > 1000


def test_cells():
    assert [cells.number(value, 3) for value in (0.3705, -0.0001, None, float("nan"))] == ["0.371", "0.000", "–", "–"]
    assert cells.number(400000) == "400,000"
    assert cells.with_coverage(cells.plus_minus(0.5, 0.0123, 3), 99.9) == "0.500 ±0.012 (99%)"
    assert [cells.size(count) for count in (950, 999_900, 17_005_207, 1_400_000_000)] == ["950", "1M", "17M", "1.4B"]
    assert cells.mean_and_spread([1, 2, 3]) == (2, 1)
    assert cells.mean_and_spread([1]) == (1, None)
    assert cells.mean_and_spread([1, None]) == (None, None)
