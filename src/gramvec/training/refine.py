"""What is done to CBOW's and skip-gram's vectors after training. Each step leaves them of length 1."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import Rows, add_product, add_rows, invert_cholesky, scale_to_unit
from gramvec.kernels.threads import in_order
from gramvec.settings import Model, PairKind, Refining
from gramvec.training.related import Related, read_related
from gramvec.training.result import OUTPUTS_FILE, USES_FILE
from gramvec.training.sizing import require_memory
from gramvec.training.spelling import spelling_means, word_forms
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

Uses = NDArray[np.int64]
_COVARIANCE_ROWS = 20_000
_SHRINKAGE = 5  # times the mean variance; only the few strongest directions are damped
_RARE_WORD, _RARE_PHRASE = 100, 20  # uses at which a token's own vector is about as good as a guess from its parts


def refine_vectors(out: Path, job: Job, *, trained: Path, pairs: list[Path], model: Model) -> None:
    """Stage: trained vectors, refined."""
    plain, uses = load(trained), np.load(trained.with_name(USES_FILE))
    require_memory(job, len(plain), 4 * plain.dim)
    related, outputs = read_related(pairs, plain.tokens, uses, model), np.load(trained.with_name(OUTPUTS_FILE))
    matrix = refine(plain.matrix.copy(), outputs, plain.tokens, uses, related, model, job.threads)
    meta = plain.meta | {"settings": plain.meta["settings"] | model.part(Refining).model_dump()}
    Vectors(plain.tokens, matrix, plain.kinds, plain.counts, plain.scores, meta).save(out)


def refine(
    inputs: Floats,
    outputs: Floats,
    tokens: list[str],
    uses: Uses,
    related: Mapping[PairKind, Related],
    model: Model,
    threads: int,
) -> Floats:
    """The final vectors. Spoils its arguments."""
    matrix, weights = inputs, np.sqrt(uses).astype(np.float32)
    if model.output_mix:
        for side in (inputs, outputs):
            _center(side, weights)
            scale_to_unit(side, 0.0)
        _mix(matrix, outputs, model.output_mix)
    if model.whiten:
        _whiten(matrix, weights, outputs, threads)
    if model.spelling_mix:
        scale_to_unit(matrix, 0.0)
        need = 0.3 + 0.7 * np.sqrt(_RARE_WORD / (_RARE_WORD + uses))
        _mix(matrix, spelling_means(tokens, matrix), model.spelling_mix * need)
        _mix(matrix, _sums_of_words(tokens, matrix), model.spelling_mix * _RARE_PHRASE / np.maximum(uses, 1))
    shares: dict[PairKind, float] = {"definitions": model.definition_mix, "synonyms": model.synonym_mix}
    if kinds := [kind for kind, share in shares.items() if share and kind in related]:
        scale_to_unit(matrix, 0.0)
        forms = word_forms(tokens, matrix)
        for kind in kinds:
            _mix(matrix, _pooled_means(related[kind], forms, matrix), shares[kind])
    return matrix


def _mix(matrix: Floats, other: Floats, share: float | NDArray[np.float64]) -> None:
    other *= np.asarray(share, np.float32).reshape(-1, 1)
    matrix += other
    scale_to_unit(matrix, 0.0)


def _center(matrix: Floats, weights: Floats) -> None:
    mean = np.zeros((1, matrix.shape[1]), np.float32)
    add_product(weights[None] / np.float32(math.fsum(weights.tolist())), matrix, mean)
    matrix -= mean


def _whiten(matrix: Floats, weights: Floats, spare: Floats, threads: int) -> None:
    """Centre the vectors, and damp the directions that carry frequency and style more than meaning."""
    _center(matrix, weights)
    dim, stride = matrix.shape[1], 1 + len(matrix) // _COVARIANCE_ROWS
    sample, covariance, transform = matrix[::stride].copy(), np.zeros((dim, dim), np.float32), np.eye(dim)
    add_product(np.ascontiguousarray(sample.T * weights[::stride]), sample, covariance)
    invert_cholesky(covariance + transform * (_SHRINKAGE * math.fsum(covariance.diagonal()) / dim + 1e-12), transform)
    spare[:], matrix[:], turn = matrix, 0, transform.astype(np.float32)
    parts = [slice(first, first + 4096) for first in range(0, len(matrix), 4096)]
    list(in_order(lambda part: add_product(spare[part], turn, matrix[part]), parts, threads))
    scale_to_unit(matrix, 0.0)


def _sums_of_words(tokens: list[str], matrix: Floats) -> Floats:
    index = {token: row for row, token in enumerate(tokens)}
    links = [
        (row, index[word]) for token, row in index.items() if " " in token for word in token.split(" ") if word in index
    ]
    sums = np.zeros_like(matrix)
    add_rows(np.array(links, np.int32).reshape(-1, 2), np.ones(len(links), np.float32), matrix, sums)
    scale_to_unit(sums, 0.0)
    return sums


def _pooled_means(related: Related, forms: Rows, matrix: Floats) -> Floats:
    """The direction of each word's related words. A word's forms move with it, which spares analogies of inflection."""
    sums = np.zeros_like(matrix)
    add_rows(related.pairs, related.mixing, matrix, sums)
    pooled = sums.copy()
    add_rows(forms, np.ones(len(forms), np.float32), sums, pooled)
    scale_to_unit(pooled, 0.5)  # thin evidence moves a word less
    return pooled
