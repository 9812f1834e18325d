"""Grams that are one token to a reader: the word new_york and the phrase "new york"."""

import numpy as np

from gramvec.corpus.stream import Ids
from gramvec.modes import Normalization


def stand_ins(tokens: list[str], lengths: Ids, mode: Normalization) -> Ids | None:
    """For each gram, the one that is trained in its place: of twins, that with most words. None if there are no twins.

    Under `none`, underscores are the user's own, but a token of a token list may hold a space.
    """
    keys = tokens if mode == "none" else [token.replace("_", " ") for token in tokens]
    if len(set(keys)) == len(keys):
        return None
    longest = {keys[gram]: gram for gram in np.argsort(lengths, kind="stable").tolist()}
    return np.array([longest[key] for key in keys], np.int32)


def pooled(counts: np.ndarray, stand_in: Ids) -> np.ndarray:
    """Each gram's count, given over to its stand-in."""
    return np.bincount(stand_in, counts, len(counts)).astype(np.int64)
