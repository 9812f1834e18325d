"""Corpora in the form that the peers need, and the scores that all comparisons use."""

from pathlib import Path

import numpy as np

from benchmarks.harness import THREADS, data_folder
from gramvec.corpus.stream import PUNCTUATION, Stream
from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.similarity import similarity
from gramvec.job import Job
from gramvec.pipeline import chain
from gramvec.pipeline.work import Work
from gramvec.settings import Model
from gramvec.vectors.vectors import Vectors

JOB = Job(threads=THREADS)


def stream_of(work: Work, text: Path, model: Model, max_tokens: int | None = None) -> Path:
    return chain.token_stream(work, chain.text_parts(work, [text], model), model, max_tokens)


def clean_text(corpus: Path, folder: Path, max_tokens: int | None = None) -> Path:
    """Lower-case words of letters, a paragraph a line. The peers read nothing else."""
    stream = Stream(stream_of(Work(folder / "cleaning", JOB), corpus, Model(normalize="letters"), max_tokens))
    return spelled_out(stream, folder / "clean.txt")


def spelled_out(stream: Stream, path: Path) -> Path:
    """A stream's words, a paragraph a line."""
    spellings = np.array([*(token + " " for token in stream.tokens), "\n"], object)
    with path.open("w", encoding="utf-8") as file:
        for ids in np.array_split(stream.ids, 1 + len(stream.ids) // 4_000_000):
            file.write("".join(spellings[ids[ids != PUNCTUATION]].tolist()))
    return path


def scores(vectors: Vectors) -> dict[str, float]:
    """The mean of the twelve sets, and Google's analogies within the 30,000 commonest words."""
    folder = data_folder() / "eval"
    sets = {path.stem: path for path in sorted((folder / "similarity").glob("EN-*.txt"))}
    twelve = similarity(vectors, sets, resamples=0).set_index("set")
    men = similarity(vectors, {"test": folder / "men/MEN_dataset_lemma_form.test"}, resamples=0)
    questions = analogies(vectors, {"google": folder / "analogy/questions-words.txt"}, restrict=30_000)
    top1 = questions.set_index("section").top1
    return {
        "mean": round(twelve.rho.mean(), 4),
        "simlex": round(twelve.rho["EN-SIMLEX-999"], 4),
        "men_test": round(men.rho[0], 4),
        "analogy": round(top1["total"], 2),
        "semantic": round(top1["semantic"], 2),
        "syntactic": round(top1["syntactic"], 2),
        "coverage": round(100 * twelve.covered.sum() / twelve.pairs.sum(), 1),
    }


def brief(vectors: Vectors) -> str:
    found = scores(vectors)
    return f"{found['mean']:.3f}, {found['analogy']:.1f}%"
