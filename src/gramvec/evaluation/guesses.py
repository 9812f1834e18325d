"""What guessed vectors do for a model's coverage and score on rare words."""

from pathlib import Path

import pandas as pd

from gramvec.annotation.unknown import with_unknown_words
from gramvec.annotation.wordnet import WordNet
from gramvec.evaluation.datasets import read_pairs
from gramvec.evaluation.similarity import similarity
from gramvec.evaluation.table import write_scores
from gramvec.job import Job
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load


def score_unknown_words(out: Path, job: Job, *, vectors: Path, data: dict[str, Path]) -> None:
    """Stage: similarity with unknown words skipped, and with vectors guessed for them."""
    fit(job, "guessing vectors", 100 * MIB + 1.5 * vectors.stat().st_size)
    model, pairs = load(vectors, mapped=True), read_pairs(data["rw-stanford"])
    asked = [word for pair in pairs for word in (pair.first, pair.second)]
    models = {"skipped": model, "guessed": with_unknown_words(model, asked, WordNet.load(data["wordnet"]))[0]}
    table = pd.concat(similarity(model, {name: pairs}) for name, model in models.items())
    write_scores(table.rename(columns={"set": "unknown_words"}), out)
