"""`gramvec compare`, `finding` and `align`."""

import io
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from speeches import SMALL, speeches

import gramvec

OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]


def test_the_command_gives_what_python_does(command, folder):
    table = speeches(80).replace({"party": {"Republican": "Whig, later Republican"}})
    table.loc[::7, "party"] = table["party"].str.upper() + " "
    table.assign(kind=["speech"] * 79 + ["letter"]).to_csv("speeches.csv", sep=";", index=False)
    groups = ["Whig, later Republican", "Democratic"]
    chosen = [f"--groups={group}" for group in groups]
    result = command(
        "compare", "speeches.csv", "--by=Party", "--where=kind=speech", *chosen, "-o", "parties/", *OPTIONS
    )
    assert result.status == 0 and result.out.splitlines()[1].split()[0] == "immigration"
    expected = gramvec.compare(table[:79], by="party", groups=groups, **SMALL)
    pd.testing.assert_frame_equal(pd.read_csv("parties/shifts.csv"), expected.shifts())
    assert np.array_equal(gramvec.load("parties/vectors/Democratic.safetensors").matrix, expected["Democratic"].matrix)
    assert "immigration" in Path("parties/report.html").read_text("utf-8") and not list(folder.glob(".*work"))

    printed = pd.read_csv(io.StringIO(command("finding", "similarity", "parties", "immigration", "crime").out))
    pd.testing.assert_frame_equal(printed, expected.similarity("immigration", "crime"), atol=1e-4)


def test_corpora_are_named_by_their_files(command):
    assert command("compare", "my-text/part-2.txt", "my-text/part-1.txt", "-o", "out", *OPTIONS).status == 0
    assert gramvec.Comparison("out").groups == ["part-2", "part-1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("my-text -o out", "name the column that holds the groups"),
        ("my-text my-text -o out", "given twice"),
        ("my-text --by file -o out", "part-1.txt has 1, part-2.txt has 1"),
        ("my-text --breaks 1900 -o out", "name that column with `by`"),
        ("my-text --by file --min-documents 2 -o out", "--min-documents: "),
        ("my-text --by file -o my-text", "holds other files"),
        ("my-text --by file -o terms.txt", "is a file"),
    ],
)
def test_a_fault_is_one_line_and_leaves_nothing(command, folder, arguments, message):
    before = sorted(folder.rglob("*"))
    result = command("compare", *arguments.split())
    assert result.status and message in result.err and len(result.err.splitlines()) == 1
    assert sorted(folder.rglob("*")) == before


@pytest.mark.slow
def test_the_examples_of_the_docs_run(command):
    speeches().to_csv("speeches.csv", index=False)
    gramvec.load("vectors.safetensors").save("other.vec")
    run_examples = runpy.run_path(str(Path(__file__).with_name("test_docs.py")))["run_examples"]
    run_examples("docs/comparing.md", command, lambda code: True)
    assert Path("energy.pdf").exists() and Path("by-party/report.html").exists()


def test_align_undoes_a_turn_in_another_tools_file(command):
    vectors = gramvec.load("vectors.safetensors")
    gramvec.Vectors(vectors.tokens, np.roll(vectors.matrix, 3, axis=1)).save("turned.bin")
    assert command("align", "vectors.safetensors", "turned.bin", "-o", "back.safetensors").status == 0
    np.testing.assert_allclose(gramvec.load("back.safetensors").matrix, vectors.matrix, atol=1e-4)
    assert "is also A" in command("align", "vectors.safetensors", "turned.bin", "-o", "vectors.safetensors").err
