"""Analogies and similarity beside gensim's evaluators, on GloVe 6B 50d; and one run of the sentiment network.

Imports, loading and compiling are outside the timings on both sides; reading the evaluation files is inside.
"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.harness import THREADS, Report, Timing, data_folder, timed
from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.datasets import read_questions
from gramvec.evaluation.reviews import read_reviews
from gramvec.evaluation.sentiment import Recipe, run, word_tokenizer
from gramvec.evaluation.similarity import similarity
from gramvec.job import Job
from gramvec.pipeline import run as steps
from gramvec.pipeline.sources import Sources
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

GENSIM_SHARE = 20  # it answers every 20th question, and its time is scaled up


def fresh(vectors: Vectors) -> Vectors:
    """Without the lookups and lengths that an earlier timing has cached."""
    return Vectors(vectors.tokens, vectors.matrix)


def compare_analogies(report: Report, vectors: Vectors, folder: Path) -> None:
    questions, sample, single = data_folder() / "eval/analogy/questions-words.txt", folder / "some", folder / "one"
    every = read_questions(questions)
    for path, some in ((sample, every[::GENSIM_SHARE]), (single, every[:1])):
        path.write_text(": all\n" + "".join(" ".join(question[1:]) + "\n" for question in some), encoding="utf-8")
    analogies(vectors, {"warm": single})
    for size in (len(vectors), 30_000):
        model = Vectors(vectors.tokens[:size], vectors.matrix[:size])
        peer = model.to_gensim()
        peer.fill_norms()

        def gensim(path: Path, peer=peer, size=size) -> Timing:
            return timed(lambda: peer.evaluate_word_analogies(path, restrict_vocab=size)[0])

        ours = timed(lambda model=model: analogies(model, {"google": questions}, threads=THREADS).iloc[-1])
        setup, theirs = gensim(single), gensim(sample)
        assert np.isclose(analogies(model, {"sample": sample}).top1.iloc[-1], 100 * theirs.value)
        theirs = Timing(setup.seconds + (theirs.seconds - setup.seconds) * GENSIM_SHARE, theirs.peak_mb)
        note = f"top 1: {ours.value.top1:.2f}%; gensim scaled from 1 question in {GENSIM_SHARE}, with an equal score"
        report.add(f"Google analogies, {size:,} x {model.dim}", ours, "gensim", theirs, note)


def compare_similarity(report: Report, vectors: Vectors) -> None:
    sets = {path.stem: path for path in sorted(data_folder().glob("eval/similarity/EN-*.txt"))}
    peer = vectors.to_gensim()
    theirs = timed(lambda: [peer.evaluate_word_pairs(path, restrict_vocab=len(peer))[1][0] for path in sets.values()])
    for task, resamples in (("Twelve similarity sets", 0), ("Twelve similarity sets, with intervals", 1000)):
        ours = timed(lambda resamples=resamples: similarity(fresh(vectors), sets, resamples=resamples).rho)
        report.add(
            task, ours, "gensim", theirs, f"largest difference in rho: {abs(ours.value - theirs.value).max():.0e}"
        )


def time_sentiment(report: Report) -> None:
    trees, tokenize = data_folder() / "eval/sst/trainDevTestTrees_PTB.zip", word_tokenizer(None)
    run(read_reviews(trees), tokenize, None, 8, 1, Recipe(most_epochs=1))
    ours = timed(lambda: run(read_reviews(trees), tokenize, None, 300, 1))
    note = f"one thread; {ours.value.accuracy:.1f}% on the test split, best epoch {ours.value.epoch}"
    report.add("Deep Averaging Network on SST-5, random 300d", ours, note=note)


def main() -> None:
    report = Report("evaluation")
    with tempfile.TemporaryDirectory() as folder:
        vectors = load(steps.run(Sources(packaged=True).step("glove-6b-50d"), Path(folder), Job()))
        compare_analogies(report, vectors, Path(folder))
        compare_similarity(report, vectors)
    time_sentiment(report)


if __name__ == "__main__":
    main()
