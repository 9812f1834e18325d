"""The stage that trains CBOW or skip-gram, with whatever knowledge the model asks for."""

from pathlib import Path

import numpy as np

from gramvec.corpus.stream import Ids, Stream
from gramvec.grams.tokenize import kinds_of
from gramvec.job import Job
from gramvec.kernels.alias import alias_table
from gramvec.progress import log
from gramvec.settings import Model
from gramvec.training.predict import PairSource, fit_predictive, keep_chances
from gramvec.training.refine import center, mix, sum_alike
from gramvec.training.result import save_vectors
from gramvec.training.sizing import with_defaults


def train_joint(out: Path, job: Job, *, grams: Path, pairs: list[Path], model: Model) -> None:
    """Stage: CBOW or skip-gram vectors."""
    lattice = Stream(grams)
    model, uses = with_defaults(model, lattice.facts["words"]), lattice.array("uses")
    related = _read_pairs(pairs, lattice, model)
    inputs, outputs, losses = fit_predictive(lattice, model, pair_sources(related, uses, model), job)
    matrix = sum_alike(inputs, outputs) if model.sum_vectors else np.ascontiguousarray(inputs)
    del inputs, outputs
    if model.center:
        center(matrix)
    for kind, share in (("definitions", model.definition_mix), ("synonyms", model.synonym_mix)):
        if share and kind in related:
            mix(matrix, related[kind], uses, share)
    save_vectors(out, lattice, kinds_of(lattice), matrix, uses > 0, model, losses)


def _read_pairs(files: list[Path], lattice: Stream, model: Model) -> dict[str, Ids]:
    if not files:
        return {}
    from gramvec.knowledge.pairs import pair_ids

    related = pair_ids(files, {token: row for row, token in enumerate(lattice.tokens)}, model.normalize)
    for kind, pairs in related.items():
        (log.info if len(pairs) else log.warning)("%s pairs (%s) are in the vocabulary", f"{len(pairs):,}", kind)
    return {kind: pairs for kind, pairs in related.items() if len(pairs)}


def pair_sources(related: dict[str, Ids], uses: np.ndarray, model: Model) -> list[PairSource]:
    keep = keep_chances(uses, model.pair_sample)
    return [
        PairSource(kind, pairs, alias_table(keep[pairs[:, 0]] * keep[pairs[:, 1]]), rate, share)
        for kind, pairs in related.items()
        if (rate := model.pair_rates.get(kind, model.pair_rate)) and (share := model.pair_share(kind))
    ]
