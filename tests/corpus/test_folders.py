import gzip

import pytest
from units import TEXT, UNITS, spool_texts, units_in

from gramvec.corpus.folders import corpus_files
from gramvec.corpus.given import spooled
from gramvec.corpus.read import read_text
from gramvec.errors import GramvecError
from gramvec.files import own_folder
from gramvec.settings import Reading


def test_folders_are_sorted_and_what_is_skipped_is_listed(tmp_path, caplog):
    files = {"b/z.txt": "z", "b/A": "a", "a.md": "a", ".git/c": "c", "d.pdf": "d", "e": "\0\1", "f.csv": "id,n\n1,2"}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    (tmp_path / "b/loop").symlink_to(tmp_path)
    found = [file.path.relative_to(tmp_path).as_posix() for file in corpus_files([tmp_path], Reading())]
    assert found == ["a.md", "b/A", "b/z.txt"]
    for note in ".git (hidden)", "d.pdf, e (not text)", "f.csv (no column of text)", "b/loop (already read":
        assert note in caplog.text
    (tmp_path / ".git/c").rename(tmp_path / ".git/c.pdf")
    with pytest.raises(GramvecError, match=r"has no text files; skipped c\.pdf"):
        corpus_files([tmp_path / ".git"], Reading())


def test_spooling(tmp_path):
    assert units_in(spool_texts(iter([f"{UNITS[0]}\n", "", UNITS[1].split()]), tmp_path), encoding="cp1252") == UNITS
    assert units_in(spooled([gzip.compress(TEXT.encode())], tmp_path, "stdin")) == UNITS
    assert units_in(spool_texts(["half \ud83d", {"text": "a \ud83d", "n": float("nan")}], tmp_path)) == [
        "half ?",
        "a ?",
    ]
    with pytest.raises(GramvecError, match="item 1 of the corpus is nan"):
        spool_texts(["a", float("nan")], tmp_path)


def test_two_corpora_spooled_at_once_stay_apart(tmp_path):
    kept = []

    def slow():
        yield "one cat"
        kept.append(spool_texts(["a dog"], tmp_path))
        yield "two cats"

    assert units_in(spool_texts(slow(), tmp_path)) == ["one cat", "two cats"]
    assert units_in(kept[0]) == ["a dog"]


def test_our_own_files_are_never_a_corpus(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "walks.txt").write_text("10 11 12\n11 12 13\n")
    (tmp_path / "vectors.txt").write_text("a 0.5 -0.25\nb 0.1 0.2\n")
    (tmp_path / "report.html").write_text('<!doctype html><meta name="generator" content="gramvec"><p>Scores')
    (own_folder(tmp_path / "results") / "table.md").write_text("Scores")
    spool_texts(UNITS, tmp_path)
    found = corpus_files([tmp_path], Reading(), skipped := [])
    text = b"".join(read_text([file.path for file in found], Reading()))
    assert (text.decode().split(), len(skipped)) == ([*TEXT.split(), "10", "11", "12", "11", "12", "13"], 3)
    with pytest.raises(GramvecError, match="holds vectors"):
        corpus_files([tmp_path / "vectors.txt"], Reading())


def test_a_folder_may_be_deeper_than_the_stack(tmp_path):
    folder = tmp_path
    for _ in range(1100):
        (folder := folder / "d").mkdir()
    (folder / "a.txt").write_text(TEXT)
    try:
        assert [file.path.name for file in corpus_files([tmp_path], Reading())] == ["a.txt"]
    finally:  # pytest removes folders by recursion
        (folder / "a.txt").unlink()
        while folder != tmp_path:
            folder.rmdir()
            folder = folder.parent
