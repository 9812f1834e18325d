import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from gramvec import GramvecError, Vectors
from gramvec.cli.plot import plot

TOKENS = ["give up", "give", "up", "quit", "war", "peace"]


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    """Runs the command, and gives the texts of its figure."""
    monkeypatch.chdir(tmp_path)
    for file, tokens in {"a.safetensors": TOKENS, "b.vec": TOKENS[1:]}.items():
        Vectors(tokens, np.random.default_rng(len(tokens)).normal(size=(len(tokens), 5))).save(file)

    def run(*arguments):
        CliRunner().invoke(plot, [*arguments, "-o", "plot.svg"], catch_exceptions=False)
        return re.findall(r"<!-- (.*?) -->", Path("plot.svg").read_text(encoding="utf-8"))

    return run


def test_only_the_given_terms_are_drawn(drawn):
    texts = drawn("a.safetensors", "give up", "quit", "war")
    assert [text for text in texts if text in TOKENS] == ["give up", "quit", "war"]
    assert "Synonyms" not in texts
    assert {"give", "give + up", "Synonyms"} <= set(drawn("a.safetensors", "give up", "quit", "--paper-style"))


def test_each_model_gets_a_panel(drawn):
    texts = drawn("a.safetensors", "b.vec", "give up", "quit", "war")
    assert [texts.count(text) for text in ("a.safetensors", "b.vec", "war", "give up")] == [1, 1, 2, 1]
    assert "Not in the vocabulary: “give up”." in texts


def test_a_model_with_too_few_of_the_terms_is_named(drawn):
    with pytest.raises(GramvecError, match=r"b\.vec: a plot needs at least two"):
        drawn("a.safetensors", "b.vec", "give up", "quit")
    assert not Path("plot.svg").exists()
