import json
import re
import shutil

import pytest

from gramvec.report.explorer import shelf


def offered(page):
    return json.loads(re.search(r'id="offer">(.*?)</script>', page.read_text(encoding="utf-8"))[1])["models"]


def test_one_file_with_the_same_bytes_each_time(command, folder):
    before = set(folder.iterdir())
    for name in ("one.html", "two.html"):
        assert command("explore", "vectors.safetensors", "-o", name).status == 0
    assert {path.name for path in set(folder.iterdir()) - before} == {"one.html", "two.html"}
    assert (folder / "one.html").read_bytes() == (folder / "two.html").read_bytes()
    assert str(folder) not in (folder / "one.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["a/x.vec", "b/y.vec"], ["x", "y"]),
        (["a/x.vec", "b/x.vec"], ["a/x", "b/x"]),
        (["a/x.vec", "a/x.txt"], ["x.vec", "x.txt"]),
        (["a/x.vec", "a/../a/x.vec"], ["x"]),
    ],
)
def test_models_get_names_that_tell_them_apart(command, folder, files, names):
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text("2 2\nup 1 0\ndown 0 1\n")
    assert command("explore", *files, "-o", "page.html").status == 0
    assert [model["name"] for model in offered(folder / "page.html")] == names


def test_models_without_room_go_beside_the_page_until_it_is_written_again(command, folder, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES_IN_PAGE", 1)
    shutil.copy("vectors.safetensors", "other.safetensors")
    result = command("explore", "vectors.safetensors", "other.safetensors", "-o", "page.html")
    assert "page.html.models/, which must stay beside it" in result.err
    assert [model["file"] for model in offered(folder / "page.html")] == [None, "page.html.models/1.js"]
    assert (folder / "page.html.models/1.js").is_file()
    command("explore", "vectors.safetensors", "-o", "page.html")
    assert not (folder / "page.html.models").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["vectors.safetensors", "-o", "vectors.safetensors"], "ends in .html"),
        (["vectors.safetensors", "none.vec", "-o", "page.html"], "no such file"),
    ],
)
def test_bad_input_changes_nothing(command, folder, arguments, message):
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    result = command("explore", *arguments)
    assert (result.status, message in result.err) == (1, True)
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before
