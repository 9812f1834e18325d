"""The examples of docs/extending.md, as they stand."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import standins

import gramvec
from gramvec.files import shipped

pytestmark = pytest.mark.slow

PAGE = shipped("docs/extending.md").read_text("utf-8")


def block(after):
    return re.search(rf"{re.escape(after)}:\n\n```\w+\n(.*?)^```", PAGE, re.M | re.S)[1]


def snakemake(folder):
    environment = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]}
    done = subprocess.run(
        [sys.executable, "-m", "snakemake"], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_a_module_with_rules_before_and_after_and_then_one_swapped(tmp_path):
    (tmp_path / "Snakefile").write_text(snakefile := block("Write `Snakefile`"))
    (tmp_path / "raw.txt").write_text("# heading heading heading\n" * 9 + "\n".join(standins.paragraphs(300)))
    snakemake(tmp_path)
    model = tmp_path / "results/pets/vectors/small.safetensors"
    assert "heading" not in gramvec.load(model) and (tmp_path / "neighbors.txt").read_text()
    assert "Nothing to be done" in snakemake(tmp_path)

    (tmp_path / "raw.txt").write_text("a zebra and a dog\n" * 9 + "\n".join(standins.paragraphs(300)))
    swapped = snakefile.replace('"dim": 16', '"method": "glove", "dim": 16') + block("Add to `Snakefile`")
    (tmp_path / "Snakefile").write_text(swapped)
    (tmp_path / "project.py").write_text(block("Write `project.py`"))
    assert "] project model=small" in snakemake(tmp_path)
    assert "zebra" in gramvec.load(model) and gramvec.load(model).meta["losses"] == []


def test_a_new_dictionary(folder, tmp_path):
    checkout, name = folder.use_own_copy(tmp_path / "checkout"), "src/gramvec/knowledge/thesaurus.py"
    (checkout / name).write_text(block(f"Write `{name}`"), "utf-8")
    with (checkout / "config/sources.yaml").open("a", encoding="utf-8") as sources:
        sources.write(block("in `config/sources.yaml`"))
    (folder.path / "thesaurus.txt").write_text("dog: cat, wolf\ncar: truck\n")
    models = {"taught": {"dim": 16, "epochs": 1, "knowledge": ["thesaurus"]}}
    folder.write_study(models=models, sources={"thesaurus": "thesaurus.txt"}).run("vectors")
    assert "6 pairs (synonyms)" in (folder.path / "results/tiny/logs/train_word2vec/taught.log").read_text()
