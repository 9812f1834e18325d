import io
import random
import shutil
import socket
from itertools import product
from typing import NamedTuple

import pytest

import gramvec
from gramvec.cli import main

TOPICS = [
    ["give up", "quit", "step down", "resign", "never", "will", "job", "office", "leave"],
    ["man", "king", "woman", "queen", "crown", "throne", "monarch", "ruler", "prince"],
    ["new york", "city", "street", "river", "bridge", "town", "harbor", "park", "train"],
]
FILES = {
    "pairs.tsv": "give up\tquit\t9\nking\tqueen\t8\nquit\tnew york\t1\ncity\tcrown\t2\nking\txyzzy\t5\n",
    "questions.txt": ": family\nman king woman queen\nman king woman xyzzy\n",
    "related.tsv": "quit\tresign\n",
    "terms.txt": "give up\nstep down\nnew york\n",
    "filler.txt": "the\n",
}


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """The files that the docs' examples speak of."""
    folder, draw = tmp_path_factory.mktemp("prepared"), random.Random(1)
    filler = ["".join(letters) for letters in product("bdklms", "aou", "lmnr", "aiou")]
    (folder / "my-text").mkdir()
    for part in (1, 2):
        terms = [draw.sample(topic, 9) for topic in TOPICS * 5]  # rare enough not to pass for function words
        lines = [*terms, *([] for _ in range(585))]
        lines = [[*line, "the", *draw.sample(filler, 9)] for line in lines]
        lines = [draw.sample(line, len(line)) for line in lines]
        (folder / "my-text" / f"part-{part}.txt").write_text("".join(f"{' '.join(x).capitalize()}.\n" for x in lines))
    (folder / "new-text").mkdir()
    (folder / "new-text/part-1.txt").write_text((folder / "my-text/part-1.txt").read_text().replace("harbor", "wharf"))
    for name, content in FILES.items():
        (folder / name).write_text(content)
    gramvec.train(folder / "my-text", dim=16, epochs=3).save(folder / "vectors.safetensors")
    return folder


@pytest.fixture
def folder(prepared, tmp_path, monkeypatch):
    """A copy of those files as the current folder, with no way to the network."""

    def refuse(*arguments, **options):
        pytest.fail("nothing here may use the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.delenv("GRAMVEC_DATA", raising=False)
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "here"))
    return tmp_path / "here"


@pytest.fixture
def command(folder, capsys, monkeypatch):
    """Runs `gramvec` in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Result(stopped.value.code, *capsys.readouterr())

    return run
