"""Which words are spelled alike, in any script, and how far the text agrees that they are alike."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import Rows, row_products
from gramvec.kernels.threads import in_order, in_slices

_LONGEST = 24  # letters of a word that are looked at
_NEARBY = 32  # places in the alphabetical order within which words are compared
_STEM, _ENDING, _CHANGED = 3, 4, 2
_HEAD = 4  # the fewest letters of a word that ends another
_SHARED = 0.5  # the least share of two words' letters that they have in common
_DOUBT, _AGREEMENT = 0.15, 0.32  # cosines; unrelated words seldom pass the first
_CLOSE = 0.6
_LINKS_A_TASK = 1 << 15


def agreement(links: Rows, unit: Floats, threads: int = 1) -> NDArray[np.float32]:
    """0 for a link that the trained vectors do not bear out, rising to 1 for one that they do."""
    cosines = np.empty(len(links), np.float32)
    in_slices(lambda some: row_products(links[some], unit, cosines[some]), len(links), _LINKS_A_TASK, threads)
    return np.clip((cosines - _DOUBT) / (_AGREEMENT - _DOUBT), 0, 1)


def spelled_alike(tokens: list[str], unit: Floats, threads: int = 1) -> tuple[Rows, NDArray[np.float64]]:
    """Weighted links, both ways, between words that begin alike or of which one ends the other ("unhappy", "happy")."""
    rows, words = _spelled_words(tokens)
    forwards, backwards = in_order(partial(_sharing_a_start, rows), [words, [word[::-1] for word in words]], threads)
    (starts, start_lengths, stems), (ends, end_lengths, heads) = forwards, backwards
    whole = (heads >= _HEAD) & (heads == np.minimum(*end_lengths.T))
    links = np.concatenate([starts, ends[whole]])
    shared = 2 * np.r_[stems, heads[whole]] / np.add(*np.concatenate([start_lengths, end_lengths[whole]]).T)
    weights = shared * agreement(links, unit, threads)
    agreed = np.flatnonzero(weights > 0)
    links, weights = links.take(agreed, axis=0), weights[agreed]
    return np.concatenate([links, links[:, ::-1]]), np.r_[weights, weights]


def word_forms(tokens: list[str], unit: Floats) -> Rows:
    """Links, both ways, between words that differ only in a short ending and whose vectors are close."""
    links = _differing_in_ending(tokens)
    links = links[agreement(links, unit) == 1]
    return np.concatenate([links, links[:, ::-1]])


def close_forms(words: list[str], rows: NDArray[np.intp], matrix: Floats, norms: Floats) -> Rows:
    """As `word_forms`, for the words of some rows, and only forms so close that one may stand for the other."""
    links = rows[_differing_in_ending(words)].astype(np.int32)
    products = np.empty(len(links), np.float32)
    row_products(links, matrix, products)
    links = links[products > _CLOSE * norms[links[:, 0]] * norms[links[:, 1]]]
    return np.concatenate([links, links[:, ::-1]])


def _differing_in_ending(tokens: list[str]) -> Rows:
    links, lengths, stems = _sharing_a_start(*_spelled_words(tokens))
    endings = lengths - stems[:, None]
    return links[(endings.min(axis=1) <= _CHANGED) & (endings.max(axis=1) <= _ENDING)]


def _spelled_words(tokens: list[str]) -> tuple[list[int], list[str]]:
    """Rows and words, without phrases and whatever holds a digit: the spelling of a number or a code says nothing."""
    rows = [row for row, token in enumerate(tokens) if token.isalpha() or _is_spelled(token)]
    return rows, [tokens[row] for row in rows]


def _sharing_a_start(rows: list[int], spellings: list[str]) -> tuple[Rows, NDArray[np.int8], NDArray[np.int8]]:
    """Pairs of words with a common stem: their rows, their lengths and the stem's length."""
    words = np.array(spellings, f"U{_LONGEST}")
    order = np.argsort(words, kind="stable")
    letters, ordered = words[order].view(np.uint32).reshape(-1, _LONGEST), np.array(rows, np.int32)[order]
    lengths = np.count_nonzero(letters, axis=1).astype(np.int8)
    with_next = np.argmin((letters[1:] == letters[:-1]) & (letters[1:] != 0), axis=1).astype(np.int8)
    pairs, stems, stem = [], [], with_next
    for apart in range(1, _NEARBY + 1):
        firsts = np.flatnonzero((stem >= _STEM) & (2 * stem >= _SHARED * (lengths[apart:] + lengths[:-apart])))
        pairs.append(np.column_stack([firsts + apart, firsts]).astype(np.int32))
        stems.append(stem[firsts])
        stem = np.minimum(stem[:-1], with_next[apart:])  # in sorted order, two words share what all between them do
    places = np.concatenate(pairs)
    return ordered[places], lengths[places], np.concatenate(stems)


def _is_spelled(token: str) -> bool:
    return " " not in token and not any(map(str.isdigit, token))
