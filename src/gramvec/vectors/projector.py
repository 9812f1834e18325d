"""Export for TensorBoard's embedding projector."""

import os
from pathlib import Path

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.vectors.contents import Contents
from gramvec.vectors.word2vec import format_row

_CONFIG = 'embeddings {\n  tensor_name: "gramvec"\n  tensor_path: "vectors.tsv"\n  metadata_path: "metadata.tsv"\n}\n'
_ESCAPES = str.maketrans({"\t": r"\t", "\r": r"\r", "\n": r"\n"})  # the projector knows no quoting


def write_projector(vectors: Contents, folder: str | os.PathLike[str], limit: int | None) -> None:
    """Write vectors.tsv, metadata.tsv and projector_config.pbtxt. Other files in the folder stay."""
    if limit is not None and limit < 1:
        raise GramvecError(f"the limit must be at least 1, not {limit}")
    if Path(folder).is_file():
        raise GramvecError(f"{folder}: is a file, and the projector takes a folder")
    if not (Path(folder) / "projector_config.pbtxt").exists():
        for path in filter(Path.exists, (Path(folder) / "vectors.tsv", Path(folder) / "metadata.tsv")):
            raise GramvecError(f"{path}: exists and is not a projector's file, so it is not replaced")
    columns = {"token": [token.translate(_ESCAPES) for token in vectors.tokens], "kind": vectors.kinds.tolist()}
    if vectors.counts is not None:
        columns["count"] = list(map(str, vectors.counts.tolist()))
    rows = [tuple(columns), *list(zip(*columns.values(), strict=True))[:limit]]
    with atomic(Path(folder) / "vectors.tsv") as partial:
        with partial.open("wb") as file:
            for row in vectors.matrix[:limit]:
                file.write(format_row(row, b"\t") + b"\n")
        partial.with_name("metadata.tsv").write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
        partial.with_name("projector_config.pbtxt").write_bytes(_CONFIG.encode())
