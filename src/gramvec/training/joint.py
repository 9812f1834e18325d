"""The stage that trains CBOW or skip-gram, with whatever knowledge the model asks for."""

from pathlib import Path

import numpy as np

from gramvec.corpus.stream import Stream
from gramvec.grams.tokenize import kinds_of
from gramvec.job import Job
from gramvec.kernels.alias import alias_table
from gramvec.progress import log
from gramvec.settings import Model
from gramvec.training.predict import PairSource, fit_predictive
from gramvec.training.related import read_related
from gramvec.training.result import OUTPUTS_FILE, USES_FILE, save_vectors
from gramvec.training.sizing import with_defaults


def train_joint(out: Path, job: Job, *, grams: Path, pairs: list[Path], model: Model) -> None:
    """Stage: the input vectors of CBOW or skip-gram."""
    lattice = Stream(grams)
    model, uses, sources = with_defaults(model, lattice.facts["words"]), lattice.array("uses"), []
    for kind, related in read_related(pairs, lattice.tokens, uses, model).items():
        if (rate := model.pair_rates.get(kind, model.pair_rate)) and (share := model.pair_share(kind)):
            log.info("Training on %s pairs (%s) too", f"{len(related.pairs):,}", kind)
            sources.append(PairSource(kind, related.pairs, alias_table(related.chances), rate, share))
    inputs, outputs, losses = fit_predictive(lattice, model, sources, job)
    save_vectors(out, lattice, kinds_of(lattice), inputs, uses > 0, model, losses)
    np.save(out.with_name(USES_FILE), uses[uses > 0])
    np.save(out.with_name(OUTPUTS_FILE), outputs[uses > 0])
