"""What spelling tells of words: which share runs of letters, and which are forms of one word. In any script."""

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import runs
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import Rows, add_rows, row_products

_RUN_LENGTHS = (4, 5, 6)  # counting the marks for a word's start and end
_LONGEST = 24  # letters of a word that are looked at
_STEM, _ENDING, _CHANGED, _NEARBY = 3, 4, 2, 12
_FORM_COSINE = 0.4


def _letters(tokens: list[str], pattern: str) -> NDArray[np.uint32]:
    """A row of code points for each word, padded with 0. Phrases and numbers get none."""
    spelled = [pattern.format(token) if " " not in token and not token[-1].isdigit() else "" for token in tokens]
    return np.array(spelled, f"U{_LONGEST}").view(np.uint32).reshape(len(tokens), _LONGEST)


def spelling_means(tokens: list[str], matrix: Floats) -> Floats:
    """For each word, a sum over its runs of letters of the mean of the other words that have that run."""
    letters, means, run_counts = _letters(tokens, "\x01{}\x02"), np.zeros_like(matrix), np.zeros(len(tokens))
    own = np.zeros(len(tokens))
    for length in _RUN_LENGTHS:
        words, starts = np.nonzero(letters[:, length - 1 :])
        if not len(words):
            break
        keys = np.zeros(len(words), np.uint64)
        for offset in range(length):
            keys = (keys + letters[words, starts + offset]) * np.uint64(0x9E3779B97F4A7C15)
        order = np.argsort(keys, kind="stable")
        sizes = np.diff(np.flatnonzero(np.r_[True, np.diff(keys[order]) != 0, True]))
        words, sizes = words[order][np.repeat(sizes > 1, sizes)], sizes[sizes > 1]
        ends = np.r_[0, np.cumsum(sizes)]
        for part in runs(sizes, 20_000):
            members, groups = (
                words[ends[part.start] : ends[part.stop]],
                np.repeat(np.arange(len(sizes[part])), sizes[part]),
            )
            links, shares = (
                np.column_stack([groups, members]).astype(np.int32),
                (1 / sizes[part][groups]).astype(np.float32),
            )
            centres = np.zeros((len(sizes[part]), matrix.shape[1]), np.float32)
            add_rows(links, shares, matrix, centres)
            add_rows(links[:, ::-1].copy(), np.ones_like(shares), centres, means)
        own += np.bincount(words, np.repeat(1 / sizes, sizes), len(tokens))
        run_counts += np.bincount(words, minlength=len(tokens))
    add_rows(
        np.repeat(np.arange(len(tokens), dtype=np.int32), 2).reshape(-1, 2), -own.astype(np.float32), matrix, means
    )
    means /= np.sqrt(np.maximum(run_counts, 1)).astype(np.float32)[:, None]
    return means


def word_forms(tokens: list[str], unit: Floats) -> Rows:
    """Links, both ways, between words that differ only in a short ending and whose vectors are close."""
    letters = _letters(tokens, "{}")
    order = np.argsort(letters.view(f"U{_LONGEST}")[:, 0], kind="stable")
    letters, found = letters[order], [np.empty((0, 2), np.int64)]
    lengths = np.count_nonzero(letters, axis=1)
    for apart in range(1, _NEARBY + 1):
        stem = np.argmin((letters[apart:] == letters[:-apart]) & (letters[apart:] != 0), axis=1)
        endings = np.sort([lengths[apart:] - stem, lengths[:-apart] - stem], axis=0)
        alike = (stem >= _STEM) & (endings[0] <= _CHANGED) & (endings[1] <= _ENDING)
        found.append(np.column_stack([order[apart:], order[:-apart]])[alike])
    links = np.concatenate(found).astype(np.int32)
    row_products(links, unit, cosines := np.empty(len(links), np.float32))
    links = links[cosines > _FORM_COSINE]
    return np.concatenate([links, links[:, ::-1]])
