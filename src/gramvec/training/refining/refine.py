"""What is done to CBOW's and skip-gram's vectors after training. Each step leaves them of length 1."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import Rows, add_rows, scale_to_unit
from gramvec.knowledge.pairs import pair_bytes
from gramvec.room import fit, require_disk
from gramvec.settings import Model, PairKind, Refining
from gramvec.training.refining.company import common_neighbors, neighbor_bytes
from gramvec.training.refining.composing import lean_on_words
from gramvec.training.refining.whitening import BLOCK, center, whiten
from gramvec.training.related import Related, Uses, mixed, read_related
from gramvec.training.result import OUTPUTS_FILE
from gramvec.vectors.formats import load
from gramvec.vectors.lookalikes import agreement, spelled_alike, word_forms
from gramvec.vectors.vectors import Vectors

_RARE_WORD = 100  # uses at which a word's own vector is about as good as those of its other forms
_PHRASE_LEAN = 2.5  # times `spelling_mix`
_THIN = 0.5  # added to the length of a sum before it is divided by it, so that thin evidence moves a word less


def refine_vectors(out: Path, job: Job, *, trained: Path, grams: Path, pairs: list[Path], model: Model) -> None:
    """Stage: trained vectors, refined."""
    plain, lattice = load(trained, mapped=True), Lattice(grams)
    uses = lattice.uses
    work, kept = f"refining {len(plain):,} vectors", lattice.accompanied
    require_disk(out, work, plain.matrix.nbytes)
    needed = 3 * plain.matrix.nbytes + 900 * len(plain) + 40 * plain.dim**2 + pair_bytes(pairs)
    a_thread = 8 * BLOCK * plain.dim + neighbor_bytes(len(plain))
    threads = fit(job, work, needed, a_thread, "lower dim or max_vocabulary").threads
    related = read_related(pairs, plain.tokens, uses[kept], model, mixed)
    matrix, file = plain.matrix.copy(), trained.with_name(OUTPUTS_FILE)
    if model.output_mix and file.exists():
        mix_in_outputs(matrix, np.load(file, mmap_mode="r")[kept], uses[kept], model.output_mix)
    refine(matrix, plain.tokens, uses[kept], related, model, threads)
    used = model.part(Refining).model_dump() | {"neighbor_mix": model.effective_neighbor_mix}
    meta = plain.meta | {"settings": plain.meta["settings"] | used}
    Vectors(plain.tokens, matrix, plain.kinds, plain.counts, plain.scores, meta).save(out)


def mix_in_outputs(matrix: Floats, outputs: Floats, uses: Uses, share: float) -> None:
    for side in (matrix, outputs):
        center(side, uses)
        scale_to_unit(side, 0.0)
    _mix(matrix, outputs, share)


def refine(
    matrix: Floats, tokens: list[str], uses: Uses, related: Mapping[PairKind, Related], model: Model, threads: int
) -> None:
    if model.whiten:
        whiten(matrix, uses, threads)
    if model.spelling_mix:
        scale_to_unit(matrix, 0.0)
        links, weights = spelled_alike(tokens, matrix)
        need = 0.3 + 0.7 * np.sqrt(_RARE_WORD / (_RARE_WORD + uses))
        _mix(matrix, _weighted_means(links, weights, matrix), model.spelling_mix * need)
    if model.effective_neighbor_mix:
        scale_to_unit(matrix, 0.0)
        links = common_neighbors(matrix, uses, threads)
        _mix(matrix, _weighted_means(links, agreement(links, matrix), matrix), model.effective_neighbor_mix)
    shares: dict[PairKind, float] = {"definitions": model.definition_mix, "synonyms": model.synonym_mix}
    if kinds := [kind for kind, share in shares.items() if share and kind in related]:
        scale_to_unit(matrix, 0.0)
        forms = word_forms(tokens, matrix)
        for kind in kinds:
            _mix(matrix, _pooled_means(related[kind], forms, matrix), shares[kind])
    if model.spelling_mix:
        lean_on_words(matrix, tokens, uses, _PHRASE_LEAN * model.spelling_mix)


def _mix(matrix: Floats, other: Floats, share: float | NDArray[np.float64]) -> None:
    other *= np.asarray(share, np.float32).reshape(-1, 1)
    matrix += other
    scale_to_unit(matrix, 0.0)


def _weighted_means(links: Rows, weights: NDArray[np.floating], matrix: Floats) -> Floats:
    """The direction of the rows that each row links to."""
    sums = np.zeros_like(matrix)
    add_rows(links, weights.astype(np.float32), matrix, sums)
    scale_to_unit(sums, _THIN)
    return sums


def _pooled_means(related: Related, forms: Rows, matrix: Floats) -> Floats:
    """The direction of each word's related words. A word's forms move with it, which spares analogies of inflection."""
    sums = np.zeros_like(matrix)
    add_rows(related.pairs, related.weights.astype(np.float32), matrix, sums)
    pooled = sums.copy()
    add_rows(forms, np.ones(len(forms), np.float32), sums, pooled)
    scale_to_unit(pooled, _THIN)
    return pooled
