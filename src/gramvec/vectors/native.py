"""Our own format: one safetensors file."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from gramvec.errors import GramvecError
from gramvec.vectors.contents import Contents, Matrix
from gramvec.vectors.spelling import KINDS

FORMAT_VERSION = 1
_KEY = "gramvec"  # the only metadata key, since safetensors writes several in random order
_LENGTH_BYTES = 8  # the header's length comes first


def write_native(vectors: Contents, path: Path) -> None:
    kinds = np.full(len(vectors.tokens), len(KINDS), np.uint8)
    for code, kind in enumerate(KINDS):
        kinds[vectors.kinds == kind] = code
    if kinds.max() == len(KINDS):
        raise GramvecError(f"unknown kind '{vectors.kinds[kinds.argmax()]}'; the kinds are {', '.join(KINDS)}")
    tensors = {
        "vectors": vectors.matrix,
        "tokens": np.frombuffer("\n".join(vectors.tokens).encode(), np.uint8),
        "kinds": kinds,
        "counts": vectors.counts,
        "scores": vectors.scores,
    }
    described = json.dumps({**vectors.meta, "format_version": FORMAT_VERSION}, sort_keys=True)
    path.touch()
    usual_mode = path.stat().st_mode
    try:
        present = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items() if tensor is not None}
        save_file(present, path, {_KEY: described})
    except SafetensorError as error:
        raise GramvecError(f"{path.name} could not be written: {error}") from None
    path.chmod(usual_mode)  # safetensors leaves a file that only its owner may read


def is_native(path: Path) -> bool:
    """Whether gramvec wrote this safetensors file."""
    return _KEY in _header(path)[0].get("__metadata__", {})


def read_native(path: Path, mapped: bool) -> Contents:
    try:
        return _read(path, mapped)
    except (SafetensorError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise GramvecError(f"is damaged, or not a safetensors file ({error})") from None


def _header(path: Path) -> tuple[dict[str, Any], int]:
    """The layout of the tensors, and the byte at which they start."""
    size = path.stat().st_size
    with path.open("rb") as raw:
        start = _LENGTH_BYTES + int.from_bytes(raw.read(_LENGTH_BYTES), "little")
        if start > size:
            raise GramvecError(f"ends inside its header, at byte {size:,}: it is cut short, or not a safetensors file")
        return json.loads(raw.read(start - _LENGTH_BYTES)), start


def _read(path: Path, mapped: bool) -> Contents:
    size = path.stat().st_size
    layout, start = _header(path)
    metadata = layout.pop("__metadata__", {})
    if _KEY not in metadata:
        raise GramvecError("is a safetensors file that gramvec did not write")
    meta = json.loads(metadata[_KEY])
    if (version := meta.pop("format_version")) != FORMAT_VERSION:
        raise GramvecError(f"has format version {version}, and this gramvec reads {FORMAT_VERSION}; upgrade gramvec")
    if size < (end := start + max(tensor["data_offsets"][1] for tensor in layout.values())):
        raise GramvecError(f"is cut short: it ends at byte {size:,} of {end:,}")
    with safe_open(path, "numpy") as file:  # checks the layout, but would always copy the matrix
        small = {name: file.get_tensor(name) for name in layout if name != "vectors"}
    rows = layout["vectors"]
    if rows["dtype"] != "F32":
        raise GramvecError(f"holds {rows['dtype']} vectors, not F32")
    first, shape = start + rows["data_offsets"][0], tuple(rows["shape"])
    if mapped:
        matrix: Matrix = np.memmap(path, "<f4", "c", first, shape)
    else:
        matrix = np.fromfile(path, "<f4", math.prod(shape), offset=first).reshape(shape)
    tokens = small["tokens"].tobytes().decode().split("\n")
    return Contents(tokens, matrix, np.array(KINDS)[small["kinds"]], small.get("counts"), small.get("scores"), meta)
