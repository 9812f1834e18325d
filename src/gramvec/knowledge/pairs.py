"""Pairs: (word, related word, source) in a model's ids, whatever they came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from gramvec.knowledge.terms import NONE, SUFFIX, Terms
from gramvec.progress import log
from gramvec.settings import Normalization, PairKind

Ids = NDArray[np.int32]
KINDS: tuple[PairKind, ...] = get_args(PairKind)


@dataclass(frozen=True)
class Pairs:
    """The pairs of one source and kind. Each array has a row for each pair."""

    terms: Terms
    ids: Ids  # (word, related word)
    entry: Ids  # pairs from one definition or list share this number
    place: Ids  # of the related word in its entry, from 0; NONE where it is the headword

    @property
    def source(self) -> str:
        return self.terms.source

    @property
    def kind(self) -> str:
        return self.terms.kind

    @property
    def sense(self) -> NDArray[np.int16]:
        """1 for the headword's first sense; 0 in lists and users' pairs."""
        return self.terms.senses[self.entry]

    def labelled(self, *labels: str) -> NDArray[np.bool_]:
        """Whether the entry has one of these labels, such as `obsolete` or `such as`."""
        return np.array([name in labels for name in self.terms.label_names], bool)[self.terms.labels[self.entry]]


def pair_bytes(files: Sequence[Path]) -> int:
    """The memory that the pairs in these files take: all while they are joined, and one block while it is read."""
    sizes = [file.stat().st_size for file in files]
    return 5 * sum(sizes) + 6 * min(max(sizes, default=0), 48 << 20)


def pair_tables(files: Iterable[Path], index: Mapping[str, int], mode: Normalization) -> Iterator[Pairs]:
    """Block by block, the pairs whose two sides are different tokens of `index`, with what is needed to weight them."""
    for terms in (terms for file in files for terms in _read(Path(file), mode)):
        if len((table := _pairs(terms, index)).ids):
            yield table
        else:
            log.warning("%s: none of its pairs (%s) has both sides in the vocabulary", table.source, table.kind)


def _read(file: Path, mode: Normalization) -> Iterator[Terms]:
    if file.suffix == SUFFIX:
        return Terms.read(file)
    # Training jobs mostly get terms, and need not load pyarrow.
    from gramvec.knowledge.numbering import terms_of
    from gramvec.knowledge.own import read_own

    return terms_of(read_own(file), mode)


def _rows_of(spelling: list[str], index: Mapping[str, int]) -> Ids:
    """The row of each term, and a last NONE for NONE to pick. give_up and "give up" are one token."""
    rows = np.array([*map(index.get, spelling, repeat(NONE)), NONE], np.int32)
    for at in np.flatnonzero(rows[:-1] == NONE).tolist():
        if "_" in (term := spelling[at]):
            rows[at] = index.get(term.replace("_", " "), NONE)
        elif " " in term:
            rows[at] = index.get(term.replace(" ", "_"), NONE)
    return rows


def _pairs(terms: Terms, index: Mapping[str, int]) -> Pairs:
    in_model = _rows_of(terms.spelling, index)
    members = in_model[terms.members]
    members = np.where(members == NONE, in_model[terms.stand_ins], members)
    known = np.flatnonzero(members != NONE)
    entry = np.repeat(np.arange(len(terms.sizes), dtype=np.int32), terms.sizes)[known]
    members, place = members[known], (known - (np.cumsum(terms.sizes) - terms.sizes)[entry]).astype(np.int32)
    if terms.kind == "lists":
        left, right = _within_entries(entry)
        words, members, entry, place = members[left], members[right], entry[right], place[right]
    else:
        words = in_model[terms.heads][entry]
    kept = (words != NONE) & (words != members)
    ids, entry, place = np.stack([words[kept], members[kept]], axis=1), entry[kept], place[kept]
    if terms.kind in ("synonyms", "own"):
        # Many are listed under both words or in several senses; the earliest sense speaks for all.
        order = np.argsort(terms.senses[entry], kind="stable")
        ids, entry = np.concatenate([ids[order], ids[order, ::-1]]), np.tile(entry[order], 2)
        place = np.concatenate([place[order], np.full_like(place, NONE)])
        first = np.unique(ids[:, 0].astype(np.int64) << 32 | ids[:, 1], return_index=True)[1]
        ids, entry, place = ids[first], entry[first], place[first]
    return Pairs(terms, ids, entry, place)


def _within_entries(entry: Ids) -> tuple[Ids, Ids]:
    """Every two places that hold the same entry, in both orders."""
    left, right, places = [], [], np.arange(len(entry), dtype=np.int32)
    for distance in count(1):
        places = places[places + distance < len(entry)]
        places = places[entry[places] == entry[places + distance]]
        left += [places, places + distance]
        right += [places + distance, places]
        if not len(places):
            break
    return np.concatenate(left), np.concatenate(right)
