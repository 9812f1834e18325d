"""Pairs of related words with their weights, for training on and for mixing in afterwards."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.knowledge.pairs import KINDS, Pairs, pair_tables
from gramvec.settings import Model, PairKind
from gramvec.training.word2vec.predict import keep_chances

Uses = NDArray[np.int64]

_COMMON = 1e-4  # of the text; a commoner word says less of the word that it defines
_DATED = 0.4  # most of GCIDE is from 1913
_REVERSED = 0.2  # a word is also somewhat like those that it defines


class Related(NamedTuple):
    pairs: Ids
    weights: NDArray[np.float64]


def read_related(
    files: Sequence[Path], tokens: list[str], uses: Uses, model: Model, weigh: Callable[[Pairs, Uses], Related]
) -> dict[PairKind, Related]:
    """By kind, for each kind that has a pair in the vocabulary."""
    index, blocks = {token: row for row, token in enumerate(tokens)} if files else {}, defaultdict(list)
    for table in pair_tables(files, index, model.normalization):
        weighed = weigh(table, uses) if model.weigh_pairs else Related(table.ids, np.ones(len(table.ids)))
        blocks[table.kind].append(weighed)
    return {
        kind: Related(*map(np.concatenate, zip(*blocks.pop(kind), strict=True))) for kind in KINDS if kind in blocks
    }


def drawn(table: Pairs, uses: Uses) -> Related:
    """Weights are the chances to be trained on. Definitions go both ways."""
    pairs, chances, keep = table.ids, np.sqrt(_sense_weights(table)), keep_chances(uses, _COMMON)
    if table.kind == "definitions":
        pairs, chances = np.concatenate([pairs, pairs[:, ::-1]]), np.r_[chances, chances]
    return Related(pairs, chances * keep[pairs[:, 0]] * keep[pairs[:, 1]])


def mixed(table: Pairs, uses: Uses) -> Related:
    """Weights are how far the first word of a pair leans toward the second."""
    weights = _sense_weights(table) * (_DATED if table.source == "gcide" else 1)
    if table.kind != "definitions":
        return Related(table.ids, weights)
    weights /= 1 + 0.1 * table.place  # the first words name the kind of thing
    pairs, rarity = np.concatenate([table.ids, table.ids[:, ::-1]]), _COMMON / (_COMMON + uses / uses.sum())
    return Related(pairs, np.r_[weights, _REVERSED * weights] * rarity[pairs[:, 1]])


def _sense_weights(table: Pairs) -> NDArray[np.float64]:
    return np.where(table.labelled("obsolete", "rare", "reference"), 1e-4, 1 / np.maximum(table.sense, 1.0))
