"""The stage that trains CBOW or skip-gram, with whatever knowledge the model asks for."""

from pathlib import Path

from gramvec.corpus.stream import Stream
from gramvec.grams.tokenize import kinds_of
from gramvec.job import Job
from gramvec.settings import Model
from gramvec.training.predict import fit_predictive
from gramvec.training.refine import refine
from gramvec.training.related import pair_sources, read_related
from gramvec.training.result import save_vectors
from gramvec.training.sizing import with_defaults


def train_joint(out: Path, job: Job, *, grams: Path, pairs: list[Path], model: Model) -> None:
    """Stage: CBOW or skip-gram vectors."""
    lattice = Stream(grams)
    model, uses = with_defaults(model, lattice.facts["words"]), lattice.array("uses")
    related = read_related(pairs, lattice, model)
    inputs, outputs, losses = fit_predictive(lattice, model, pair_sources(related, model), job)
    matrix = refine(inputs, outputs, lattice.tokens, uses, related, model, job.threads)
    save_vectors(out, lattice, kinds_of(lattice), matrix, uses > 0, model, losses)
