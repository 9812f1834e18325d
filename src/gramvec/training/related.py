"""Pairs of related words with their weights, for training on and for mixing in afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.kernels.lanes import Floats
from gramvec.knowledge.pairs import KINDS, Pairs, pair_tables
from gramvec.settings import Model, PairKind
from gramvec.training.predict import keep_chances

_COMMON = 1e-4  # of the text; a commoner word says less of the word that it defines
_DATED = 0.4  # most of GCIDE is from 1913
_REVERSED = 0.2  # a word is also somewhat like those that it defines


@dataclass(frozen=True)
class Related:
    pairs: Ids
    chances: NDArray[np.float64]
    mixing: Floats


def read_related(
    files: Sequence[Path], tokens: list[str], uses: NDArray[np.int64], model: Model
) -> dict[PairKind, Related]:
    """By kind, for each kind that has a pair in the vocabulary."""
    index = {token: row for row, token in enumerate(tokens)} if files else {}
    tables, related = pair_tables(files, index, model.normalize), {}
    for kind in KINDS:
        if weighed := [_weigh(table, uses, model) for table in tables if table.kind == kind and len(table.ids)]:
            related[kind] = Related(*map(np.concatenate, zip(*weighed, strict=True)))
    return related


def _weigh(table: Pairs, uses: NDArray[np.int64], model: Model) -> tuple[Ids, NDArray[np.float64], Floats]:
    pairs, ones = table.ids, np.ones(len(table.ids))
    if not model.weigh_pairs:
        return pairs, ones, ones.astype(np.float32)
    sense = np.where(table.labelled("obsolete", "rare", "reference"), 1e-4, 1 / np.maximum(table.sense, 1.0))
    chances, mixing = np.sqrt(sense), sense * (_DATED if table.source == "gcide" else 1)
    if table.kind == "definitions":
        mixing = mixing / (1 + 0.1 * table.place)  # the first words name the kind of thing
        pairs, chances = np.concatenate([pairs, pairs[:, ::-1]]), np.r_[chances, chances]
        mixing = np.r_[mixing, _REVERSED * mixing] * (_COMMON / (_COMMON + uses / uses.sum()))[pairs[:, 1]]
    keep = keep_chances(uses, _COMMON)
    return pairs, chances * keep[pairs[:, 0]] * keep[pairs[:, 1]], mixing.astype(np.float32)
