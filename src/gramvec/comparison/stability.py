"""How far each term's neighbours stay the same from one seed to the next."""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats
from gramvec.kernels.product import product
from gramvec.kernels.rows import scale_to_unit
from gramvec.kernels.threads import in_order
from gramvec.report.tables import write_csv
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load

NEIGHBORS = 10
TERMS = 20_000  # the commonest; their neighbours may be any
_QUERIES, _ROWS = 256, 2048  # in one product


def measure_stability(out: Path, job: Job, *, seeds: list[Path]) -> None:
    """Stage: for each term, the share of its neighbours that two seeds agree on, and those that all do."""
    if len(seeds) < 2:
        raise GramvecError("stability compares a model's seeds; set `seeds` to 2 or more, and give the model no `seed`")
    first = load(seeds[0], mapped=True)
    threads = fit(job, "comparing seeds", first.matrix.nbytes + 500 * len(first) + 16 * MIB, 8 * MIB).threads
    tokens = first.tokens
    for file in seeds[1:]:
        tokens = list(filter(load(file, mapped=True).index.__contains__, tokens))
    lists = []
    for file in seeds:
        vectors = load(file, mapped=True)
        lists.append(_nearest(vectors.matrix[[vectors.index[token] for token in tokens]], threads).tolist())
    records, pairs = [], len(seeds) * (len(seeds) - 1)
    for token, *neighbors in zip(tokens, *lists, strict=False):
        seen = Counter(row for rows in neighbors for row in rows)
        records.append(
            {
                "term": token,
                "count": None if first.counts is None else int(first.counts[first.index[token]]),
                "stability": sum(times * (times - 1) for times in seen.values()) / pairs / len(neighbors[0]),
                "stable_neighbors": ", ".join(tokens[row] for row, times in seen.items() if times == len(seeds)),
            }
        )
    write_csv(out, records)


def _nearest(matrix: Floats, threads: int) -> NDArray[np.int64]:
    """The rows nearest to each of the first TERMS, nearest first."""
    scale_to_unit(matrix, 0.0)

    def of_queries(first: int) -> NDArray[np.int64]:
        queries = matrix[first : min(first + _QUERIES, TERMS)]
        shape = len(queries), min(NEIGHBORS, len(matrix) - 1)
        best, rows = np.full(shape, -2, np.float32), np.zeros(shape, np.int64)
        for start in range(0, len(matrix), _ROWS):
            _keep_best(product(matrix[start : start + _ROWS], queries.T), start, first, best, rows)
        return rows

    return np.concatenate(list(in_order(of_queries, range(0, min(len(matrix), TERMS), _QUERIES), threads)))


@kernel
def _keep_best(cosines: Floats, first_row: int, first_query: int, best: Floats, rows: NDArray[np.int64]) -> None:
    last = best.shape[1] - 1
    for row in range(len(cosines)):
        for query in range(len(best)):
            value, place = cosines[row, query], last
            if value > best[query, last] and first_row + row != first_query + query:
                while place and value > best[query, place - 1]:
                    best[query, place] = best[query, place - 1]
                    rows[query, place] = rows[query, place - 1]
                    place -= 1
                best[query, place] = value
                rows[query, place] = first_row + row
