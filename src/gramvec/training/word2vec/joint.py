"""The stage that trains CBOW or skip-gram, with whatever knowledge the model asks for."""

import math
import operator
from pathlib import Path

import numpy as np

from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.alias import alias_table
from gramvec.kernels.threads import in_order
from gramvec.knowledge.pairs import pair_bytes
from gramvec.progress import log
from gramvec.settings import Model
from gramvec.training.continuing.start import seeded
from gramvec.training.epochs import room_for_training
from gramvec.training.learned import require_learning
from gramvec.training.related import drawn, read_related
from gramvec.training.result import OUTPUTS_FILE, save_vectors
from gramvec.training.sizing import Defaults, with_defaults
from gramvec.training.word2vec.predict import PairSource, bytes_a_thread, fit_predictive

_CBOW_RATE = (0.07, 0.05, 0.05, 0.07, 0.07, 0.07)  # many epochs at the full rate learn a small text by heart
_SAMPLE = (1e-3, 5e-4, 2e-4, 1e-4, 1e-4, 1e-4)
_NEVER_SAMPLED = 2  # uses; in a tiny text every word passes the usual share, and most of the text would be dropped
_DEFAULTS: dict[str, Defaults] = {
    "cbow": {"rate": _CBOW_RATE, "negatives": 10, "epochs": (40, 20, 15, 12, 8, 5), "sample": _SAMPLE},
    "skipgram": {"rate": 0.05, "negatives": 5, "epochs": (20, 10, 8, 6, 4, 3), "sample": _SAMPLE},
}


def train_word2vec(
    out: Path, job: Job, *, grams: Path, pairs: list[Path], model: Model, keep_outputs: bool, start: Path | None = None
) -> None:
    """Stage: the input vectors of CBOW or skip-gram."""
    lattice = Lattice(grams)
    uses, defaults = lattice.uses, _DEFAULTS[model.method]
    if uses.sum() * _SAMPLE[0] < _NEVER_SAMPLED:
        defaults = {**defaults, "sample": round(_NEVER_SAMPLED / max(int(uses.sum()), 2 * _NEVER_SAMPLED), 6)}
    epochs_chosen = model.epochs is not None
    model = with_defaults(model, lattice.summary.words, defaults)
    model, seeds = seeded(model, start, lattice.tokens)
    job = room_for_training(out, job, len(uses), model.dim, pair_bytes(pairs), bytes_a_thread(lattice, model))
    sources = _pair_sources(pairs, lattice, model)
    inputs, outputs, losses = fit_predictive(lattice, model, sources, job, seeds, with_outputs=keep_outputs)
    assert model.negatives and model.rate
    if not seeds:  # without them, each score starts near 0
        require_learning(losses, (1 + model.negatives) * math.log(2), model.rate, epochs_chosen)
    saves = [lambda: save_vectors(out, lattice, inputs, lattice.accompanied, model, losses)]
    if outputs is not None:
        saves.append(lambda: np.save(out.with_name(OUTPUTS_FILE), outputs))
    list(in_order(operator.call, saves, job.threads))


def _pair_sources(pairs: list[Path], lattice: Lattice, model: Model) -> list[PairSource]:
    sources = []
    for kind, related in read_related(pairs, lattice.tokens, lattice.uses, model, drawn).items():
        if (rate := model.pair_rates.get(kind, model.pair_rate)) and (share := model.pair_share(kind)):
            log.info("Training on %s pairs (%s) too", f"{len(related.pairs):,}", kind)
            sources.append(PairSource(kind, related.pairs, alias_table(related.weights), rate, share))
    return sources
