"""What a change reruns, and what users are told."""

import os
import re

import pytest
import standins

import gramvec
from gramvec.files import shipped

pytestmark = pytest.mark.slow

READING = {"encode_part", "gather_stream", "count_grams", "choose_grams", "tokenize", "count_cooccurrence"}
TRAINING = {"train_glove", "train_word2vec", "publish_vectors"}


def test_only_what_a_change_touches_runs_again(folder, tmp_path):
    checkout = folder.use_own_copy(tmp_path / "checkout")
    assert folder.write_study().rules_run("vectors") >= READING | TRAINING
    first = folder.vectors()
    assert "Nothing to be done" in folder.run("vectors", "--cores", "1", "--config", "memory=1GiB")

    glove = {"method": "glove", "dim": 8, "epochs": 3}
    assert folder.write_study(models={"glove": glove}).rules_run("vectors") == {"train_glove", "publish_vectors"}
    assert gramvec.load(folder.path / "results/tiny/vectors/glove.safetensors").dim == 8
    assert folder.write_study().rules_run("vectors") == {"publish_vectors"}
    assert folder.vectors() == first

    code = checkout / "src/gramvec/training/glove.py"
    code.write_text(code.read_text(encoding="utf-8") + "# changed\n", encoding="utf-8")
    assert folder.rules_run("vectors", "--dry-run") == {"train_glove", "publish_vectors"}

    (folder.path / "text/a.txt").write_text("\n".join(standins.paragraphs(500, seed=9)))
    os.utime(folder.path / "text/a.txt", (0, 0))  # older than any result
    assert folder.rules_run("vectors", "--dry-run") >= READING | TRAINING


def test_other_formats_on_request_and_the_same_bytes_as_the_library(folder, tmp_path):
    folder.write_study().run("results/tiny/vectors/cbow.bin", "results/tiny/vectors/cbow.vec")
    vectors = gramvec.train(folder.path / "text", dim=16, epochs=3)
    for name in ("cbow.bin", "cbow.vec", "cbow.safetensors"):
        vectors.save(tmp_path / name)
        assert folder.vectors()[name] == (tmp_path / name).read_bytes()


def test_other_text_replaces_every_corpus_of_the_papers_and_nothing_comes_from_the_demo(folder):
    (folder.write_study().path / "study.yaml").unlink()
    output = folder.run("--dry-run", "--configfile", "config/papers.yaml", "--config", "name=mine", "corpus=text/")
    assert "results/mine/vectors/gram-300d" in output
    assert not any(word in output for word in ("extract_dump", "interleave", "results/demo", "vectors/default"))


def test_a_misspelt_key_is_one_line(folder):
    output = folder.write_study(seed=[1]).run(status=1)
    assert output.splitlines()[-1] == "error: unknown setting 'seed'; did you mean 'seeds'?"
    assert "Traceback" not in output


def test_a_failed_job_ends_the_output_with_its_cause(folder):
    (folder.write_study().path / "text/a.txt").write_bytes("Le café était fermé.\n".encode("latin-1") * 50)
    output = folder.run("vectors", status=1)
    assert "\nerror: text/a.txt is not utf-8" in output.partition("Exiting because a job execution failed")[2]
    assert "Traceback" not in output
    assert folder.vectors() == {}


def test_the_rule_graph_in_the_docs_is_the_workflows(folder):
    graph = folder.run("vectors", "--rulegraph", "mermaid-js")
    names = dict(re.findall(r"(id\d+)\[(\w+)\]", graph))
    edges = sorted(f"  {names[a]} --> {names[b]}\n" for a, b in re.findall(r"(id\d+) --> (id\d+)", graph))
    assert f"flowchart TB\n{''.join(edges)}```" in shipped("docs/architecture.md").read_text(encoding="utf-8")
