"""The page of `gramvec explore`: the explorer and nothing else."""

from collections.abc import Mapping
from pathlib import Path

from gramvec.report.explorer.shelf import Offered, shelve
from gramvec.report.rendering import render
from gramvec.vectors.vectors import Vectors

SHOWN_AT_FIRST = 3


def write_explorer(out: Path, models: Mapping[str, Vectors]) -> None:
    shelf = shelve(out, [Offered(name, name, vectors) for name, vectors in models.items()])
    render(out, "standalone.html", shelf=shelf, models=models, chosen=list(models)[:SHOWN_AT_FIRST])
