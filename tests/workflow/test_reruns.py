"""What a change reruns, and what users are told."""

import os
import re
import shutil

import pandas as pd
import pytest
import standins

import gramvec
from gramvec.files import shipped

pytestmark = pytest.mark.slow

READING = {"encode_part", "gather_stream", "count_grams", "choose_grams", "tokenize", "count_cooccurrence"}
TRAINING = {"train_glove", "train_word2vec", "publish_vectors"}
WORDS = {"dim": 8, "epochs": 1, "phrases": False}


def test_only_what_a_change_touches_runs_again(folder, tmp_path):
    checkout = folder.use_own_copy(tmp_path / "checkout")
    assert folder.write_study().rules_run("vectors") >= READING | TRAINING
    assert not list(folder.path.glob("results/tiny/work/corpora/text/text-words/parts/*.bin"))

    def after_edit(name, old, new):
        text = (checkout / name).read_text(encoding="utf-8")
        assert old in text
        (checkout / name).write_text(text.replace(old, new), encoding="utf-8")
        rules = folder.rules_run("vectors", "--dry-run")
        (checkout / name).write_text(text, encoding="utf-8")
        return rules

    training = {"train_glove", "publish_vectors"}
    assert after_edit("src/gramvec/training/glove/tiles.py", "import", "import ") == training | {"count_cooccurrence"}
    assert after_edit("src/gramvec/methods.py", "window=10", "window=9") == training | {"count_cooccurrence"}
    assert after_edit("src/gramvec/settings/by_method.py", '] = "log1p"', '] = "log"') >= training
    assert after_edit("src/gramvec/settings/phrasing.py", "= 0.45", "= 0.44") >= TRAINING | {"choose_grams"}

    glove = {"method": "glove", "dim": 8, "epochs": 3}
    assert folder.write_study(models={"glove": glove}).rules_run("vectors") == training
    assert gramvec.load(folder.path / "results/tiny/vectors/glove.safetensors").dim == 8

    (folder.path / "text/a.txt").write_text("\n".join(standins.paragraphs(500, seed=9)))
    os.utime(folder.path / "text/a.txt", (0, 0))  # older than any result
    assert folder.rules_run("vectors", "--dry-run") >= READING | training
    shutil.rmtree(folder.path / ".snakemake")
    (folder.path / "text/a.txt").write_text("\n".join(standins.paragraphs(500, seed=10)))
    assert folder.rules_run("vectors", "--dry-run") >= READING | training


def test_damaged_work_is_made_again_and_unused_work_is_pruned(folder):
    folder.write_study(models={"first": WORDS | {"min_count": 50}, "second": WORDS}).run("vectors")
    expected, text = folder.vectors(), folder.path / "results/tiny/work/corpora/text/text-words"
    for name in ("stream/ids.int32", "grams-no-phrases/lattice/ids.int32"):
        with (text / name).open("r+b") as file:
            file.write(bytes(4096))
    shutil.rmtree(folder.path / "results/tiny/work/models/second")
    (folder.path / "results/tiny/vectors/second.safetensors").unlink()
    assert folder.write_study(models={"second": WORDS}).run("vectors").count("is damaged, so it is made again") == 2
    assert folder.vectors() == expected

    assert "of unused work" in folder.run("prune")
    assert [path.name for path in text.glob("grams-*")] == ["grams-no-phrases"]
    assert [path.name for path in folder.path.rglob("first*")] == ["first.safetensors"]
    assert "Nothing to be done" in folder.run("vectors")


def test_a_study_in_its_corpus_never_reads_its_results(folder):
    (folder.write_study(corpus=".", models={"m": WORDS}).path / "text/{odd} name.txt").write_text("more words\n")
    folder.run("results/tiny/vectors/m.txt")
    assert "text/{odd} name.txt" in next(folder.path.glob("results/tiny/logs/encode_part/*/*/0.log")).read_text()
    assert "Nothing to be done" in folder.run("results/tiny/vectors/m.txt")


def test_jobs_whose_memory_adds_up_to_more_than_the_studys_never_run_together(folder):
    folder.write_study(models={"a": WORDS, "b": WORDS | {"dim": 9}}, memory="1200MB").run("vectors", "--cores", "2")
    held, log = {}, next(folder.path.glob(".snakemake/log/*")).read_text()
    for started, memory, ended in re.findall(r"jobid: (\d+)\n(?:    .*\n)*? .*mem_mb=(\d+)|Finished jobid: (\d+)", log):
        held[started or ended] = int(memory or 0)
        assert sum(held.values()) <= 1200
    assert len(re.findall(r"train_word2vec .*memory: 80\d MB", log)) == 2


def test_a_name_that_became_a_number_is_refused(folder):
    assert "error: name: this name was read as the value 202401" in folder.write_study().run(
        "--config", "name=2024_01", status=1
    )


def test_what_a_model_was_made_from_can_be_read(folder):
    folder.write_study(models={"m": {"method": "glove", "dim": 8, "epochs": 1}}).run("inspect", "vectors")
    files, model = (
        folder.path / "results/tiny/inspect/m",
        gramvec.load(folder.path / "results/tiny/vectors/m.safetensors"),
    )
    vocabulary, grams, cells = (
        pd.read_csv(files / f"{name}.tsv", sep="\t", index_col=index)
        for name, index in (("vocabulary", 0), ("grams", 0), ("cooccurrence", [0, 1]))
    )
    text = (folder.path / "text/a.txt").read_text().lower()
    assert list(vocabulary.index) == model.tokens
    assert tuple(grams.loc["central bank", ["count", "kept"]]) == (text.count("central bank"), "yes")
    assert grams.loc["the dog", "kept"] == "no"

    lines = [line.split(" ") for line in (files / "tokenized.txt").read_text().splitlines()]
    assert " ".join(lines[0]).replace("_", " ").split() == re.findall(r"\w+", text.splitlines()[0])
    (token, context), largest = next((pair, count) for pair, count in cells["count"].items() if pair[0] != pair[1])
    near = [(a, b, gap) for line in lines for gap in range(1, 11) for a, b in zip(line, line[gap:], strict=False)]
    assert largest == pytest.approx(sum(1 / gap for a, b, gap in near if {a, b} == {token, context}), rel=1e-3)
    assert cells["count"].is_monotonic_decreasing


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
