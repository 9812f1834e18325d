"""Signals: words, phrases, tags and synsets in text order, each an (id, start, length, weight)."""

from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import TokenStream, mapped

# `start` counts words and may wrap around: only differences between near signals are used.
SPAN = np.dtype([("start", np.uint16), ("length", np.uint8), ("halves", np.uint8)])
FULL_WEIGHT = 2  # in halves


class Signals(TokenStream):
    """A stream of ids and ENDs alone, sorted by start.

    Without spans, each signal takes one place and has full weight, as in tokenized text.
    """

    @property
    def spans_file(self) -> Path:
        return self.folder / "spans.bin"

    @cached_property
    def spans(self) -> NDArray[np.void] | None:
        """One SPAN for each id, if signals may overlap."""
        return mapped(self.spans_file, SPAN) if self.spans_file.exists() else None
