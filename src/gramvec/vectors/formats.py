"""Loading and saving vectors. The suffix picks the format."""

import os
from pathlib import Path

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.vectors.native import read_native, write_native
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors


def load(path: str | os.PathLike[str], joiner: str = JOINER) -> Vectors:
    return read_native(Path(path))


def save(vectors: Vectors, path: str | os.PathLike[str], joiner: str = JOINER) -> None:
    with atomic(Path(path)) as partial:
        write_native(vectors, partial)
