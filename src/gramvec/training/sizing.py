"""Defaults that follow the size of the corpus."""

from bisect import bisect
from collections.abc import Mapping

from gramvec.settings import Model

_SIZES = (300_000, 3_000_000, 10_000_000, 30_000_000, 200_000_000)  # words
Defaults = Mapping[str, float | tuple[float, ...]]  # a tuple has a value below each of _SIZES, and one past them


def with_defaults(model: Model, words: int, defaults: Defaults) -> Model:
    """The model with a value for each training setting that was left open."""
    chosen = {
        name: value[bisect(_SIZES, words)] if isinstance(value, tuple) else value
        for name, value in defaults.items()
        if getattr(model, name) is None
    }
    return Model.of({**dict(model), **chosen, "window": model.effective_window})
