"""The files of a comparison. docs/comparing.md describes them."""

import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT_VERSION = 1
SHIFTS, VECTORS, REPORT, STATE = "shifts.csv", "vectors", "report.html", "state"
# Inside STATE:
ABOUT, MODEL, TEXTS, IDS = "about.json", "model.safetensors", "texts.txt", "ids.int32"
SHIFT_ROWS = "shifts.parquet"  # unlike the CSV, it holds a term such as "-" or "null" as it is
DOCUMENTS, GRAMS, SPACE = "documents", "grams", "space"

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.IGNORECASE)
_NAME_BYTES = 120


def save_arrays(folder: Path, **arrays: NDArray[Any]) -> None:
    folder.mkdir(exist_ok=True)
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)


def load_arrays(folder: Path, *names: str) -> list[NDArray[Any]]:
    return [np.load(folder / f"{name}.npy") for name in names]


def copy_parts(source: Path, target: Path) -> None:
    """All that a `Comparison` reads."""
    for name in (VECTORS, STATE):
        shutil.copytree(source / name, target / name)


def file_names(groups: list[str]) -> list[str]:
    """For each group's vectors, a name that any file system takes and tells from the others."""
    names: dict[str, str] = {}
    for group in groups:
        name = _UNSAFE.sub("_", group).encode(errors="replace")[:_NAME_BYTES].decode(errors="ignore")
        while name.casefold() in names:
            name += "_"
        names[name.casefold()] = f"{name}.safetensors"
    return list(names.values())
