"""What is done to CBOW's and skip-gram's vectors after training. Each step leaves them of length 1."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import Rows, add_rows, scale_to_unit
from gramvec.kernels.threads import in_order, in_slices
from gramvec.knowledge.pairs import pair_bytes
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Model, PairKind, Refining
from gramvec.training.refining.company import common_neighbors
from gramvec.training.refining.composing import lean_on_words
from gramvec.training.refining.whitening import BLOCK, mean_row, whiten
from gramvec.training.related import Related, Uses, mixed, read_related
from gramvec.training.result import OUTPUTS_FILE
from gramvec.vectors.formats import load
from gramvec.vectors.lookalikes import agreement, spelled_alike, word_forms
from gramvec.vectors.vectors import Vectors

_RARE_WORD = 100  # uses at which a word's own vector is about as good as those of its other forms
_OWNED_ROWS = 64  # in a run, so that threads seldom share a cache line
_PHRASE_LEAN = 2.5  # times `spelling_mix`
_THIN = 0.5  # added to the length of a sum before it is divided by it, so that thin evidence moves a word less


def refine_vectors(out: Path, job: Job, *, trained: Path, grams: Path, pairs: list[Path], model: Model) -> None:
    """Stage: trained vectors, refined."""
    plain, lattice = load(trained, mapped=True), Lattice(grams)
    uses = lattice.uses
    work, kept = f"refining {len(plain):,} vectors", lattice.accompanied
    require_disk(out, work, plain.matrix.nbytes)
    needed = 3 * plain.matrix.nbytes + 900 * len(plain) + 40 * plain.dim**2 + pair_bytes(pairs)
    a_thread = 8 * (BLOCK + plain.dim) * plain.dim + MIB
    threads = fit(job, work, needed, a_thread, "lower dim or max_vocabulary").threads
    related = read_related(pairs, plain.tokens, uses[kept], model, mixed)
    matrix, file = _copied(plain.matrix, np.arange(len(plain)), threads), trained.with_name(OUTPUTS_FILE)
    if model.output_mix and file.exists():
        outputs = _copied(np.load(file, mmap_mode="r"), np.flatnonzero(kept), threads)
        mix_in_outputs(matrix, outputs, uses[kept], model.output_mix, threads)
        del outputs
    refine(matrix, plain.tokens, uses[kept], related, model, threads)
    used = model.part(Refining).model_dump() | {"neighbor_mix": model.effective_neighbor_mix}
    meta = plain.meta | {"settings": plain.meta["settings"] | used}
    Vectors(plain.tokens, matrix, plain.kinds, plain.counts, plain.scores, meta).save(out)


def _copied(matrix: Floats, rows: NDArray[np.intp], threads: int) -> Floats:
    copy = np.empty((len(rows), matrix.shape[1]), np.float32)
    in_slices(lambda some: np.copyto(copy[some], matrix[rows[some]]), len(rows), BLOCK, threads)
    return copy


def mix_in_outputs(matrix: Floats, outputs: Floats, uses: Uses, share: float, threads: int = 1) -> None:
    sides = matrix, outputs
    means = list(in_order(lambda side: mean_row(side, uses), sides, threads))

    def mix(rows: slice) -> None:
        for side, mean in zip(sides, means, strict=True):
            side[rows] -= mean
            scale_to_unit(side[rows], 0.0)
        _mix(matrix[rows], outputs[rows], share)

    in_slices(mix, len(matrix), BLOCK, threads)


def refine(
    matrix: Floats, tokens: list[str], uses: Uses, related: Mapping[PairKind, Related], model: Model, threads: int
) -> None:
    if model.whiten:
        whiten(matrix, uses, threads)
    if model.spelling_mix:
        _make_unit(matrix, threads)
        links, weights = spelled_alike(tokens, matrix, threads)
        need = 0.3 + 0.7 * np.sqrt(_RARE_WORD / (_RARE_WORD + uses))
        _lean(matrix, _sums(links, weights, matrix, threads), model.spelling_mix * need, threads)
    if model.effective_neighbor_mix:
        _make_unit(matrix, threads)
        links = common_neighbors(matrix, uses, threads)
        agreed = agreement(links, matrix, threads)
        _lean(matrix, _sums(links, agreed, matrix, threads), model.effective_neighbor_mix, threads)
    shares: dict[PairKind, float] = {"definitions": model.definition_mix, "synonyms": model.synonym_mix}
    if kinds := [kind for kind, share in shares.items() if share and kind in related]:
        _make_unit(matrix, threads)
        forms = word_forms(tokens, matrix)
        for kind in kinds:
            _lean(matrix, _pooled_sums(related[kind], forms, matrix, threads), shares[kind], threads)
    if model.spelling_mix:
        lean_on_words(matrix, tokens, uses, _PHRASE_LEAN * model.spelling_mix, threads)


def _make_unit(matrix: Floats, threads: int) -> None:
    in_slices(lambda rows: scale_to_unit(matrix[rows], 0.0), len(matrix), BLOCK, threads)


def _mix(matrix: Floats, other: Floats, share: float | NDArray[np.float64]) -> None:
    other *= np.asarray(share, np.float32).reshape(-1, 1)
    matrix += other
    scale_to_unit(matrix, 0.0)


def _lean(matrix: Floats, sums: Floats, share: float | NDArray[np.float64], threads: int) -> None:
    """Move each row toward the direction of its sum."""
    shares = np.broadcast_to(share, len(matrix))

    def lean(rows: slice) -> None:
        scale_to_unit(sums[rows], _THIN)
        _mix(matrix[rows], sums[rows], shares[rows])

    in_slices(lean, len(matrix), BLOCK, threads)


def _sums(links: Rows, weights: NDArray[np.floating], matrix: Floats, threads: int) -> Floats:
    """Of the rows that each row links to."""
    sums = np.zeros(matrix.shape, np.float32)
    _add_linked(links, weights, matrix, sums, threads)
    return sums


def _pooled_sums(related: Related, forms: Rows, matrix: Floats, threads: int) -> Floats:
    """Of each word's related words. A word's forms move with it, which spares analogies of inflection."""
    sums = _sums(related.pairs, related.weights, matrix, threads)
    pooled = sums.copy()
    _add_linked(forms, np.ones(len(forms), np.float32), sums, pooled, threads)
    return pooled


def _add_linked(links: Rows, weights: NDArray[np.floating], source: Floats, target: Floats, threads: int) -> None:
    """Each row of `target` belongs to one thread, so its sum runs in the order of the links."""
    owners = links[:, 0] // _OWNED_ROWS % threads

    def add(thread: int) -> None:
        own = np.flatnonzero(owners == thread)
        add_rows(links.take(own, axis=0), weights[own].astype(np.float32), source, target)

    list(in_order(add, range(threads), threads))
