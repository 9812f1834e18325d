"""Vectors for words, phrases and word senses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gramvec.api import compare, guess_unknown, train
    from gramvec.comparison.alignment import align
    from gramvec.comparison.results import Comparison
    from gramvec.errors import GramvecError
    from gramvec.vectors.formats import load
    from gramvec.vectors.vectors import Vectors

__version__ = "0.1.0"
__all__ = ["Comparison", "GramvecError", "Vectors", "align", "compare", "guess_unknown", "load", "train"]

# Imported on first use, so that each command and workflow job pays only for what it needs.
_HOMES = {
    "Comparison": "comparison.results",
    "GramvecError": "errors",
    "Vectors": "vectors.vectors",
    "align": "comparison.alignment",
    "compare": "api",
    "guess_unknown": "api",
    "load": "vectors.formats",
    "train": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gramvec' has no attribute {name!r}")
    return getattr(import_module(f"gramvec.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
