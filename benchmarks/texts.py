"""Corpora in the form that the peers need, and the scores that all comparisons use."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import RESULTS, THREADS, data_folder
from gramvec.corpus.stream import PUNCTUATION, Stream
from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.similarity import similarity
from gramvec.job import Job
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import stream_step
from gramvec.pipeline.run import run
from gramvec.settings import Model
from gramvec.vectors.vectors import Vectors

GRAMVEC = Path(sys.executable).with_name("gramvec")
JOB = Job(threads=THREADS)


@contextmanager
def scratch() -> Iterator[Path]:
    RESULTS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=RESULTS) as folder:
        yield Path(folder).absolute()


def peer(variable: str) -> Path:
    return Path(os.environ.get(variable) or sys.exit(f"Set {variable}; see docs/performance.md."))


def clean_text(folder: Path, corpus: str = "enwiki-2015", words: int | None = None) -> Path:
    """Lower-case words of letters, a paragraph a line. The peers read nothing else."""
    source = Corpus.of_paths([data_folder() / "corpora" / corpus]).first(words)
    stream = Stream(run(stream_step(source, Model(normalize="letters")), folder / "cleaning", JOB))
    spellings, path = (
        np.array([*(token + " " for token in stream.tokens), "\n"], object),
        folder / f"{corpus}-{words}.txt",
    )
    with path.open("w", encoding="utf-8") as file:
        for ids in np.array_split(stream.ids, 1 + len(stream.ids) // 4_000_000):
            file.write("".join(spellings[ids[ids != PUNCTUATION]].tolist()))
    return path


def from_gensim(model) -> Vectors:
    return Vectors(model.wv.index_to_key, model.wv.vectors)


def scores(vectors: Vectors) -> dict[str, float]:
    """The mean of the twelve sets, and Google's analogies within the 30,000 commonest words."""
    folder = data_folder() / "eval"
    sets = {path.stem: path for path in sorted((folder / "similarity").glob("EN-*.txt"))}
    twelve = similarity(vectors, sets, resamples=0).set_index("set")
    men = similarity(vectors, {"test": folder / "men/MEN_dataset_lemma_form.test"}, resamples=0)
    questions = analogies(vectors, {"google": folder / "analogy/questions-words.txt"}, restrict=30_000)
    return {
        "mean": round(twelve.rho.mean(), 4),
        "simlex": round(twelve.rho["EN-SIMLEX-999"], 4),
        "men_test": round(men.rho[0], 4),
        "analogy": round(questions.top1.iloc[-1], 2),
        "coverage": round(100 * twelve.covered.sum() / twelve.pairs.sum(), 1),
    }


def brief(vectors: Vectors) -> str:
    found = scores(vectors)
    return f"mean {found['mean']:.3f}, analogy {found['analogy']:.1f}"
