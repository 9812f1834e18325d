"""Leaning a rare phrase on its words, where the text agrees that it means what they mean."""

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import scale_to_unit
from gramvec.kernels.threads import in_slices
from gramvec.vectors.lookalikes import agreement

_RARE = 20  # uses at which a phrase leans half as far as an unseen one would
_PRODUCT_SHARE = 0.35
_BLOCK = 256


def lean_on_words(matrix: Floats, tokens: list[str], uses: NDArray[np.int64], share: float, threads: int = 1) -> None:
    """Mix in the sum of a phrase's first and last word, and their product.

    The sum alone would set a crowd of phrases closer to each word than its synonyms are. The product, element by
    element with one word reversed, lies near no word, but near that of a phrase with like words in the same order.
    """
    phrases, firsts, lasts = _edges(tokens).T
    agreed = np.minimum(*(agreement(np.column_stack([phrases, words]), matrix, threads) for words in (firsts, lasts)))
    shares = (share * agreed * _RARE / (_RARE + uses[phrases])).astype(np.float32)[:, None]

    def lean(some: slice) -> None:
        first, last = matrix[firsts[some]], matrix[lasts[some]]
        mixed = _unit(matrix[phrases[some]] + shares[some] * _unit(first + last))
        matrix[phrases[some]] = _unit(mixed + _PRODUCT_SHARE * shares[some] * _unit(first * last[:, ::-1]))

    in_slices(lean, len(phrases), _BLOCK, threads)


def _edges(tokens: list[str]) -> NDArray[np.int32]:
    """Rows of (phrase, its first word, its last word), for the phrases whose first and last word have vectors."""
    words = {token: row for row, token in enumerate(tokens) if " " not in token}
    phrases = ((row, token.split(" ")) for row, token in enumerate(tokens) if " " in token)
    edges = np.array([(row, words.get(own[0], -1), words.get(own[-1], -1)) for row, own in phrases], np.int32)
    return edges[edges.min(axis=1) >= 0] if len(edges) else np.empty((0, 3), np.int32)


def _unit(rows: Floats) -> Floats:
    scale_to_unit(rows, 0.0)
    return rows
