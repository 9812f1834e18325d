"""Whole studies, from their sources to their last file."""

import csv
import random
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import standins
import yaml
from mirror import serving

from gramvec.files import cache_folder, shipped
from gramvec.study import artefacts
from gramvec.vectors.formats import load

pytestmark = pytest.mark.slow

TABLES = """gram-1-analogy gram-2-similarity gram-3-sentiment gram-4-combined gram-5-neighbors
salience-1-lists salience-2-similarity"""
FIGURES = "gram-1-tokenization gram-2-phrase-pca gram-3-signals salience-1-dimension salience-2-wordsim salience-3-men"
FILES = [
    *(f"tables/{name}.{suffix}" for name in TABLES.split() for suffix in ("csv", "md", "tex")),
    *(f"figures/{name}.{suffix}" for name in FIGURES.split() for suffix in ("csv", "png", "pdf")),
    "report.html",
]


def missing_files(results):
    return [name for name in FILES if not (results / name).is_file() or not (results / name).stat().st_size]


def test_the_demo_from_a_wheel_makes_every_file_and_then_nothing(folder, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=shipped(""), check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    folder.environment["PYTHONPATH"] = str(tmp_path / "site")

    assert str(tmp_path / "site/gramvec/_shipped/profiles") in folder.run("--config", "memory=2500MiB")
    assert missing_files(folder.path / "results/demo") == []
    vectors = load(folder.path / "results/demo/vectors/default.safetensors")
    assert {"movie", "picture", "flick"} & {token for token, _ in vectors.neighbors("film", 5)}
    for log in folder.path.glob("results/demo/logs/**/*.log"):
        used, allowed = map(int, re.search(r"Used (\d+) MiB of (\d+) MiB", log.read_text("utf-8")).groups())
        assert used <= allowed <= 2500, log
    assert "Nothing to be done" in folder.run()
    folder.run("--report", "snakemake.html")
    assert "gram-2-similarity" in (folder.path / "snakemake.html").read_text(encoding="utf-8")


def shrunk(site, paths):
    return {
        "packaged": True,  # the lexicons and the tagger; whatever else is not listed below is absent
        "sources": {name: f"{site}/{path}" for name, path in paths.items()},
        "corpus": {"wikipedia": {"mirror": site}, "max_tokens": 30_000},
        "gram": {"dims": [8], "model": {"epochs": 10}, "sentiment_seeds": 1, "appendix": {"dims": [8]}},
        "salience": {"dim": 8, "dims": [8], "rates": [0.01]},
    }


def test_the_papers_study_shrunk_downloads_first_and_then_runs_offline(folder, tmp_path):
    paths = standins.write_site(tmp_path / "site")
    study = ["--configfile", "config/papers.yaml", "shrunk.yaml"]
    # A cache of its own, since what a URL first served is recorded; compiled kernels and archives carry over.
    shutil.copytree(cache_folder(), tmp_path / "cache", ignore=shutil.ignore_patterns("dumps", "*.lock"))
    folder.environment["GRAMVEC_CACHE"] = str(tmp_path / "cache")

    with serving() as site:
        files = (file for file in (tmp_path / "site").rglob("*") if file.is_file())
        site.files = {f"/{file.relative_to(tmp_path / 'site').as_posix()}": file.read_bytes() for file in files}
        site.files["/enwiki/"] = b'<html><a href="20240801/">20240801/</a></html>'
        (folder.path / "shrunk.yaml").write_text(yaml.safe_dump(shrunk(site.url, paths)))
        assert folder.rules_run("sources", *study) == {"list_dump", "download", "download_dump"}
    assert not {"list_dump", "download", "download_dump"} & folder.rules_run(*study)
    assert "Nothing to be done" in folder.run(*study)

    results = folder.path / "results/papers"
    assert missing_files(results) == []
    assert len(list(results.glob("work/corpora/enwiki/extracted/*.txt"))) == 2  # of three
    assert load(results / "vectors/gram-8d.safetensors").meta["corpus"]["words"] == 30_000
    for file in (results / "vectors").iterdir():
        assert not {"stub", "document", "ukwac"} & set(load(file).tokens), f"markup became words in {file.name}"
    assert "ukwac" in (results / "tables/salience-1-lists.md").read_text(encoding="utf-8").lower()


def test_a_corpus_in_another_language_gives_every_artefact_with_a_warning(folder, data):
    rng = random.Random(0)
    words = ["".join(rng.choices("бвгджзклмнаеиоу", k=5)) for _ in range(300)]
    lines = (" ".join(rng.choices(words, [1 / rank for rank in range(1, 301)], k=20)) + ".\n" for _ in range(1000))
    (folder.path / "other.txt").write_text("".join(lines), encoding="utf-8")
    small = {"dims": [4], "model": {"epochs": 2}}
    papers = {
        "gram": {**small, "sentiment_seeds": 1, "appendix": small},
        "salience": {**small, "dim": 4, "rates": [0.01]},
    }
    mine = {"mine": {"dim": 4, "epochs": 1}}
    folder.write_study(
        corpus="other.txt", data=str(data), packaged=True, models=mine, tables=None, figures=None, **papers
    )
    folder.run("gram_paper", "salience_paper", "results/tiny/tables/scores.md")

    results = folder.path / "results/tiny"
    text = {path.stem: path.read_text(encoding="utf-8") for path in results.glob("*/*.md")}
    scored = ["scores", "gram-1-analogy", "gram-2-similarity", "gram-3-sentiment", "gram-4-combined"]
    for name in [*scored, *artefacts.SALIENCE_PAPER[1:]]:
        assert "The vocabulary covers almost none of the test items" in text[name], name
    for name in ("gram-5-neighbors", "gram-1-tokenization", "gram-2-phrase-pca"):
        assert "not in the vocabulary" in text[name].lower(), name
    assert "No list was found" in text["salience-1-lists"]
    with (results / "figures/gram-3-signals.csv").open(encoding="utf-8") as file:
        linked = {row["token"]: row["weight"] for row in csv.DictReader(file) if row["linked"] == "True"}
    assert linked == {"stalling": "1.0", "<VBG>": "1.0", "stall.v.06": "1.0", "stop.v.05": "0.5"}
