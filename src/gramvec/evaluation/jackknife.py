"""Similarity scores with each part of the pairs left out in turn. From them, two models' difference gets a margin."""

import math
import zlib

import numpy as np

from gramvec.evaluation.datasets import Pair
from gramvec.evaluation.similarity import Sets, own_cosines, read_sets
from gramvec.evaluation.spearman import spearman
from gramvec.vectors.vectors import Vectors

PARTS = 20


def jackknife(vectors: Vectors, sets: Sets) -> dict[str, list[float | None]]:
    """For each set, Spearman's ρ without each part; None where too few pairs are left."""
    scores = {}
    for name, pairs in read_sets(sets).items():
        ratings, cosines = np.array([pair.score for pair in pairs], np.float64), own_cosines(vectors, pairs)
        parts = np.array(list(map(_part, pairs)))
        kept = [(parts != part) & ~np.isnan(cosines) for part in range(PARTS)]
        rhos = [spearman(ratings[some], cosines[some]) for some in kept]
        scores[name] = [None if math.isnan(rho) else round(rho, 6) for rho in rhos]
    return scores


def _part(pair: Pair) -> int:
    """By its words, since sets share pairs, and a pair must leave them all together."""
    return zlib.crc32("\t".join(sorted([pair.first.lower(), pair.second.lower()])).encode()) % PARTS
