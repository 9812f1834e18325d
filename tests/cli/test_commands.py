import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import gramvec
from gramvec.cli.options import flag_of
from gramvec.settings import Model

GRAMVEC = [sys.executable, "-m", "gramvec"]
VECTORS = "vectors.safetensors"


def test_help_imports_nothing_heavy():
    for arguments, heavy in [([], {"numpy", "pydantic"}), (["train"], {"numpy", "regex"})]:
        done = subprocess.run([sys.executable, "-Ximporttime", *GRAMVEC[1:], *arguments, "--help"], capture_output=True)
        modules = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
        assert done.stdout.startswith(b"Usage: gramvec")
        assert "click" in modules
        assert not heavy & modules


def test_every_setting_is_an_option_with_its_description(command):
    shown = "".join(command("train", "--help").out.split())
    for name, field in Model.model_fields.items():
        assert flag_of(name) in shown
        assert "".join(field.description.split()) in shown


def test_neighbors(command):
    expected = gramvec.load(VECTORS).neighbors("give up", 3)
    assert command("neighbors", VECTORS, "Give Up", "-n", 3, "-q") == (
        0,
        "".join(f"{t}\t{c:.4f}\n" for t, c in expected),
        "",
    )
    listed = json.loads(command("neighbors", VECTORS, "quit", "--kind", "phrase", "--json").out)
    assert "give up" in [row["token"] for row in listed]
    assert all(" " in row["token"] for row in listed)


def test_analogy_and_odd_tokens(command):
    gramvec.Vectors(["a|b", "<script>", "-x", "=1+1", "100%"], [[1, 0], [0, 1], [1, 0], [0, 2], [3, 4]]).save("odd.vec")
    assert command("analogy", "odd.vec", "--", "a|b", "<script>", "-x").out == "=1+1\t1.0000\n100%\t0.8000\n"


def test_tokenize_keeps_lines_and_unknown_words(command):
    text = "\ufeffNever give up, Zoë!\r\n\nGive, up. New York".encode()
    assert command("tokenize", VECTORS, stdin=text) == (0, "never give_up zoë\n\ngive up new_york\n", "")
    assert (
        command("tokenize", VECTORS, stdin=b"ok\ncaf\xe9\n").err == "gramvec: standard input, line 2: not UTF-8 text\n"
    )


def test_convert_there_and_back(command):
    assert command("convert", VECTORS, "new/v.bin.gz") == (0, "", "")
    assert command("convert", "new/v.bin.gz", "back.safetensors", "--joiner", "_").status == 0
    first, back = gramvec.load(VECTORS), gramvec.load("back.safetensors")
    assert back.tokens == first.tokens
    assert (back.matrix == first.matrix).all()


def test_plot_names_what_it_leaves_out(command):
    result = command("plot", VECTORS, "give up", "quit", "$x$", "-o", "plot.svg")
    assert result == (0, "", "Not in vectors.safetensors, so not drawn: '$x$'\n")
    assert "<svg" in Path("plot.svg").read_text()


def test_evaluate_gives_the_right_scores(command):
    tokens = ["man", "king", "woman", "queen", "give up", "quit", "new york"]
    matrix = [[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1], [0, 0, 0, 2], [1, 0, 0, -1]]
    gramvec.Vectors(tokens, matrix).save("hand.vec")
    gramvec.Vectors(["a"], [[1, 2]]).save("other.vec")
    arguments = ("evaluate", "hand.vec", "other.vec", "--similarity", "pairs.tsv", "--analogy", "questions.txt")
    scores = json.loads(command(*arguments, "--json").out)
    pairs = [(row["vectors"], row["pairs"], row["covered"], row["rho"]) for row in scores["similarity"]]
    assert pairs == [("hand.vec", 5, 3, 1), ("other.vec", 5, 0, None)]
    totals = [(row["questions"], row["covered"], row["top1"]) for row in scores["analogy"] if row["section"] == "total"]
    assert totals == [(2, 1, 100), (2, 0, None)]
    table = [line.split()[:5] for line in command(*arguments).out.splitlines()]
    assert table[1:3] == [["hand.vec", "pairs.tsv", "5", "3", "1.000"], ["other.vec", "pairs.tsv", "5", "0", "-"]]


def test_evaluate_takes_a_local_copy_of_a_source(command):
    result = command("evaluate", VECTORS, "--similarity", "rg-65", "--source", "rg-65=pairs.tsv", "--json")
    assert [(row["set"], row["pairs"]) for row in json.loads(result.out)["similarity"]] == [("rg-65", 5)]


def test_run_hands_everything_to_the_launcher(command, monkeypatch):
    calls = []
    monkeypatch.setattr("gramvec.workflow.launch.launch", calls.append)
    arguments = ["--help", "-c2", "--config", "name=a b", "--", "vectors"]
    assert command("run", *arguments).status == 0
    assert calls == [arguments]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        (f"neighbors {VECTORS} qiut", 1, "'qiut' is not in the vocabulary; did you mean 'quit'"),
        (f"neighbors {VECTORS}", 2, "Missing argument 'TERM...'"),
        (f"neighbors {VECTORS} quit -n 0", 1, "at least 1"),
        ("neighbors missing.vec quit", 1, "missing.vec: no such file"),
        ("neighbors my-text/part-1.txt quit", 1, "line 1 is neither"),
        (f"neighbours {VECTORS} quit", 2, "neighbors"),
        (f"convert {VECTORS} v.npy", 1, "ends in .safetensors"),
        (f"convert {VECTORS} terms.txt --projector", 1, "takes a folder"),
        (f"plot {VECTORS} quit king -o plot.doc", 1, ".png"),
        (f"evaluate {VECTORS} --similarity missing.tsv", 1, "missing.tsv: no such file"),
        (f"evaluate {VECTORS} --source rg-65", 2, "expected NAME=PATH"),
        ("evaluate missing.bin", 1, "missing.bin: no such file"),
        ("train my-text -o v.bin --dim 0", 1, "--dim: Input should be greater than or equal to 1"),
        ("train my-text -o v.bin --pair-rates x=1", 1, "--pair-rates: Input should be 'definitions'"),
        ("train my-text -o v.bin --rate nan", 1, "--rate"),
        ("train my-text -o v.bin --method fasttext", 1, "--method: Input should be 'cbow'"),
        ("train my-text -o v.bin --min-cont 3", 2, "--min-count"),
        ("train my-text -o v.bin --memory lots", 1, "not an amount of memory"),
        ("train my-text -o v.bin --threads 0", 1, "at least 1"),
        ("train my-text -o v.bin --keep-phrases missing.txt", 1, "missing.txt"),
        ("train my-text -o v.bin --min-count 1000000", 1, "min"),
        ("train missing -o v.bin", 1, "missing does not exist"),
        ("train missing -o v.npy", 1, "ends in .safetensors"),
        ("train - -o v.bin", 1, "no words"),
        ("train my-text -o pairs.tsv/v.bin", 1, "not a writable folder"),
        ("train terms.txt -o ./terms.txt", 1, "is not a vector file"),
        ("train my-text -o terms.txt --keep-phrases terms.txt", 1, "is not a vector file"),
        ("train my-text -o my-text/part-1.txt", 1, "is not a vector file"),
    ],
)
def test_bad_input_is_one_line_and_leaves_nothing(command, folder, line, status, message):
    before = sorted(folder.rglob("*"))
    result = command(*line.split(), *["--quiet"] * line.startswith("train"))
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert result.err.startswith("gramvec: ")
    assert message in result.err
    assert sorted(folder.rglob("*")) == before


def test_a_closed_pipe_is_silent(folder):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*GRAMVEC, "tokenize", VECTORS], input=b"give up\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_onto_a_full_disk(folder):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*GRAMVEC, "neighbors", VECTORS, "quit"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"gramvec: No space left on device\n")


@pytest.mark.parametrize("out", ["out.safetensors", "out.vec"])
def test_a_write_that_fails_keeps_the_earlier_file(folder, out):
    resource = pytest.importorskip("resource")
    Path(out).write_bytes(b"earlier")
    before = sorted(folder.iterdir())
    done = subprocess.run(
        [*GRAMVEC, "convert", VECTORS, out],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert out.encode() in done.stderr
    assert Path(out).read_bytes() == b"earlier"
    assert sorted(folder.iterdir()) == before
