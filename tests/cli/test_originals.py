"""`evaluate` takes its data from one place, whichever hosts are up."""

from pathlib import Path

import pytest

from gramvec.errors import GramvecError
from gramvec.sources import obtain


@pytest.mark.parametrize(("options", "count", "from_homes"), [([], 11, 0), (["--originals"], 13, 6)])
def test_the_standard_sets_are_fixed(command, monkeypatch, options, count, from_homes):
    asked = []

    def make(out, origin, inputs):
        asked.append(origin.remote)
        out.write_bytes(Path("questions.txt" if "analog" in origin.remote.name else "pairs.tsv").read_bytes())

    monkeypatch.delenv("GRAMVEC_DATA", raising=False)
    monkeypatch.setattr(obtain, "_make", make)
    assert command("evaluate", "vectors.safetensors", *options).status == 0
    assert len(asked) == count and sum(remote.url is not None for remote in asked) == from_homes


def test_a_failed_download_changes_no_data(command, monkeypatch):
    def fail(out, origin, inputs):
        raise GramvecError("the host is down")

    monkeypatch.delenv("GRAMVEC_DATA", raising=False)
    monkeypatch.setattr(obtain, "_make", fail)
    result = command("evaluate", "vectors.safetensors", "--originals")
    assert result.status == 1 and not result.out and "the host is down" in result.err
