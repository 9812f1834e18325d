"""A model as pieces of text that a page can search without decoding them; `model.js` is the reader.

Each row is scaled to whole numbers of 12 bits. With 8 bits, one term in fifty gets another first neighbour, and
with 12 about one in a thousand. A number is two letters: a search reads the coarse ones of all rows, and the fine
ones of only the best.
"""

from collections.abc import Iterator

import numpy as np
from jinja2.utils import htmlsafe_json_dumps
from numpy.typing import NDArray

from gramvec.vectors.vectors import Vectors

MOST_TOKENS = 500_000
FIRST_LETTER, LETTERS = ord("?"), 64  # "?" to "~", none of which can end an HTML comment
ZERO = LETTERS**2 // 2
_NUMBERS_IN_BLOCK = 2**20


def kept_rows(model: Vectors) -> NDArray[np.intp]:
    """All rows, or the commonest of a larger model. Files without counts list the commonest tokens first."""
    if len(model) <= MOST_TOKENS or model.counts is None:
        return np.arange(min(len(model), MOST_TOKENS))
    return np.sort(np.argsort(-model.counts, kind="stable")[:MOST_TOKENS])


def packed_bytes(model: Vectors) -> int:
    """Roughly; a token with its count and length takes about 30."""
    return min(len(model), MOST_TOKENS) * (2 * model.dim + 30)


def pack(model: Vectors) -> Iterator[str]:
    """Blocks of rows, each with its coarse letters before its fine ones, and last the vocabulary as JSON."""
    _ = model.norms  # refuses rows that are not finite
    rows, squares = kept_rows(model), []
    step = max(1, _NUMBERS_IN_BLOCK // model.dim)
    for start in range(0, len(rows), step):
        numbers = _whole_numbers(model.matrix[rows[start : start + step]])
        squares += np.einsum("ij,ij->i", numbers, numbers, dtype=np.int64).tolist()
        letters = np.stack(np.divmod(numbers + ZERO, LETTERS)) + FIRST_LETTER
        yield letters.astype(np.uint8).tobytes().decode("ascii")
    vocabulary = {
        "dim": model.dim,
        "tokens": [model.tokens[row] for row in rows.tolist()],
        "kinds": "".join(kind[0] for kind in model.kinds[rows].tolist()),
        "counts": None if model.counts is None else model.counts[rows].tolist(),
        "squares": squares,
    }
    yield str(htmlsafe_json_dumps(vocabulary, ensure_ascii=False, separators=(",", ":")))


def _whole_numbers(matrix: NDArray[np.float32]) -> NDArray[np.int16]:
    largest = np.abs(matrix).max(axis=1, keepdims=True)
    return np.rint(matrix / np.where(largest > 0, largest, 1) * (ZERO - 1)).astype(np.int16)
