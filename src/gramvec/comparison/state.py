"""What a comparison keeps of its text, so that later questions get their intervals without training again."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from gramvec.comparison.contexts import Contexts, Sample
from gramvec.comparison.mapping import Mapping
from gramvec.comparison.passages import Texts
from gramvec.comparison.stored import (
    ABOUT,
    DOCUMENTS,
    FORMAT_VERSION,
    GRAMS,
    IDS,
    MODEL,
    SPACE,
    STATE,
    TEXTS,
    load_arrays,
)
from gramvec.comparison.uses import GroupedText, Units, Uses
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import mapped
from gramvec.errors import GramvecError
from gramvec.kernels.product import aligned
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

_USES_MEMORY = 64 * 2**20


class State:
    def __init__(self, comparison: Path) -> None:
        self.folder = comparison / STATE
        try:
            self.about: dict[str, Any] = json.loads((self.folder / ABOUT).read_text(encoding="utf-8"))
            version, sizes = self.about["format_version"], self.about.get("files", {})
        except OSError, ValueError, LookupError, TypeError:
            raise GramvecError(f"{comparison} is not a folder that `gramvec compare` wrote") from None
        if version != FORMAT_VERSION:
            raise GramvecError(
                f"{comparison} has format {version}, and this gramvec reads {FORMAT_VERSION}; upgrade it"
            )
        for name, size in sizes.items():  # kernels trust these arrays to agree with one another
            if not (file := self.folder / name).is_file() or file.stat().st_size != size:
                raise GramvecError(f"{file} is missing or damaged; make the comparison again")
        self.needed = np.array(self.about["needed"])

    @cached_property
    def model(self) -> Vectors:
        return load(self.folder / MODEL)

    @cached_property
    def text(self) -> GroupedText:
        lengths, shorter = load_arrays(self.folder / GRAMS, "lengths", "shorter")
        starts, *units = load_arrays(self.folder / DOCUMENTS, "starts", *Units._fields)
        return GroupedText(mapped(self.folder / IDS, np.int32), lengths, shorter, starts, Units(*units))

    @cached_property
    def contexts(self) -> Contexts:
        table, directions = load_arrays(self.folder / SPACE, "table", "directions")
        lined_up = aligned(*table.shape)
        lined_up[:] = table
        return Contexts(lined_up, load_arrays(self.folder / GRAMS, "words")[0], directions)

    @cached_property
    def mapping(self) -> Mapping:
        return Mapping(*load_arrays(self.folder / SPACE, *Mapping._fields))

    @cached_property
    def texts(self) -> Texts:
        offsets = load_arrays(self.folder / DOCUMENTS, "offsets")[0]
        return Texts(self.folder / TEXTS, offsets, self.model.normalization or "none")

    @cached_property
    def _gram_of_row(self) -> dict[int, int]:
        return {row: gram for gram, row in enumerate(load_arrays(self.folder / GRAMS, "rows")[0].tolist())}

    def grams(self, terms: Sequence[str]) -> Offsets:
        """Of terms as the model spells them."""
        if absent := [term for term in terms if self.model.index[term] not in self._gram_of_row]:
            raise GramvecError(f"the model has {absent[0]!r} from the vectors that it started from, not from this text")
        return np.array([self._gram_of_row[self.model.index[term]] for term in terms])

    def uses(self, terms: Sequence[str]) -> Iterator[tuple[int, Uses]]:
        """For each of some different terms: its gram and its uses."""
        grams = self.grams(terms)
        tally = self.text.tally(grams)
        return zip(grams.tolist(), self.text.uses(grams, tally.sampled, _USES_MEMORY), strict=True)

    def samples(self, terms: Sequence[str]) -> Iterator[Sample]:
        return (self.contexts.sample(self.text, gram, uses) for gram, uses in self.uses(terms))
