"""Plain CBOW and skip-gram, without our refinements, beside gensim's corpus_file mode and word2vec.c."""

import argparse
from pathlib import Path
from typing import Any

from gensim.models import Word2Vec

import gramvec
from benchmarks.harness import THREADS, Report, Timing, data_folder, timed, timed_command
from benchmarks.texts import JOB, brief, clean_text, from_gensim, peer, scratch
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.knowledge import pair_steps
from gramvec.pipeline.models import grams_step, model_step, stream_step
from gramvec.pipeline.recipes import SALIENCE
from gramvec.pipeline.run import run
from gramvec.pipeline.sources import Sources
from gramvec.settings import Model

BASE = SALIENCE | {"min_count": 10}
GENSIM_DEFAULTS = {"dim": 100, "window": 5, "negatives": 5, "sample": 1e-3, "rate": 0.025, "min_count": 5}
SLICE = 17_000_000
CASES: dict[str, tuple[int | None, dict[str, Any]]] = {
    "CBOW, 65M words, 200d, 3 epochs": (None, {}),
    "CBOW, 17M words, 50d, 1 epoch": (SLICE, {"dim": 50, "epochs": 1}),
    "CBOW, 17M words, 300d, 1 epoch": (SLICE, {"dim": 300, "epochs": 1}),
    "CBOW, 17M words, gensim's defaults, 1 epoch": (SLICE, {**GENSIM_DEFAULTS, "epochs": 1}),
    "CBOW, 1M words, 200d, 3 epochs": (1_000_000, {}),
    "skip-gram, 17M words, 200d, 3 epochs": (SLICE, {"method": "skipgram", "negatives": 5, "rate": 0.025}),
}


def gensim_model(model: Model) -> Word2Vec:
    names = {"vector_size": "dim", "negative": "negatives", "alpha": "rate"}
    options = {
        name: getattr(model, names.get(name, name))
        for name in (*names, "window", "sample", "epochs", "min_count", "seed")
    }
    return Word2Vec(sg=model.method == "skipgram", workers=THREADS, **options)


def our_training(text: Path, model: Model, work: Path) -> Timing:
    corpus = Corpus.of_paths([text], Sources(data_folder=data_folder()))
    for step in (grams_step(corpus, model), *pair_steps(corpus, model)):
        run(step, work, JOB)
    return timed(lambda: run(model_step(corpus, model), work, JOB))


def compare(report: Report, task: str, text: Path, model: Model, work: Path) -> None:
    theirs = gensim_model(model)
    words, _ = theirs.scan_vocab(corpus_file=str(text))
    theirs.prepare_vocab()
    theirs.prepare_weights()
    ours = our_training(text, model, work)
    training = timed(lambda: theirs.train(corpus_file=str(text), total_words=words, epochs=model.epochs))
    note = f"{brief(gramvec.load(ours.value))}; peer {brief(from_gensim(theirs))}"
    report.add(task, ours, "gensim", training, note)


def compare_reading(report: Report, text: Path, work: Path) -> None:
    ours = timed(lambda: run(stream_step(Corpus.of_paths([text]), Model.of(BASE)), work, JOB))
    theirs = timed(lambda: Word2Vec().scan_vocab(corpus_file=str(text)))
    report.add("reading and counting 65M words", ours, "gensim's vocabulary scan", theirs, "we also write the ids")


def compare_word2vec(report: Report, text: Path, folder: Path) -> None:
    """Its training is the whole run less one without an output, which stops after the vocabulary."""
    options = f"-train {text} -size 200 -window 8 -negative 10 -sample 1e-4 -min-count 10"
    command = [
        peer("GRAMVEC_WORD2VEC"),
        *options.split(),
        "-alpha",
        0.05,
        "-binary",
        1,
        "-threads",
        THREADS,
        "-debug",
        0,
    ]
    whole, setup = timed_command(*command, "-iter", 1, "-output", folder / "theirs.bin"), timed_command(*command)
    theirs = Timing(whole.seconds - setup.seconds, whole.peak_mb)
    ours = our_training(text, Model.of(BASE | {"epochs": 1, "seed": 2}), folder / "work")
    report.add("CBOW, 17M words, 200d, 1 epoch", ours, "word2vec.c", theirs, "its vocabulary pass is left out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the cases whose names hold this")
    only, report = parser.parse_args().only, Report("predict")
    with scratch() as folder:
        texts = {words: clean_text(folder, words=words) for words in (None, SLICE, 1_000_000)}
        our_training(texts[1_000_000], Model.of(BASE | {"seed": 2, "knowledge": ["gcide"]}), folder / "warm")
        if only in "reading":
            compare_reading(report, texts[None], folder / "work")
        for task, (words, changes) in CASES.items():
            if only in task:
                compare(report, task, texts[words], Model.of(BASE | changes), folder / "work")
        if only:
            return
        compare_word2vec(report, texts[SLICE], folder)
        plain, joint = (
            our_training(texts[None], Model.of(BASE | {"epochs": 2, "knowledge": knowledge}), folder / "work")
            for knowledge in ([], ["gcide"])
        )
        note = f"25% more updates take {100 * (joint.seconds / plain.seconds - 1):.0f}% more time"
        report.add("CBOW with GCIDE's pairs, 65M words", joint, "ours without pairs", plain, note)


if __name__ == "__main__":
    main()
