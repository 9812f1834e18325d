"""GloVe and phrase finding on 17M words, beside Stanford's C programs and gensim's Phrases."""

import re
import subprocess
from pathlib import Path

from gensim.models.phrases import Phrases
from gensim.models.word2vec import LineSentence

import gramvec
from benchmarks.harness import THREADS, Report, Timing, timed, timed_command
from benchmarks.texts import GRAMVEC, JOB, brief, clean_text, peer, scratch
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import cooccurrence_steps, model_step, tokens_step
from gramvec.pipeline.recipes import GRAM
from gramvec.pipeline.run import run
from gramvec.settings import Model

WORDS, WINDOW, DIM, EPOCHS, X_MAX, MIN_COUNT = 17_000_000, 10, 100, 25, 10, 5
OPTIONS = {"method": "glove", "dim": DIM, "window": WINDOW, "epochs": EPOCHS, "x_max": X_MAX, "target": "log"}


def stanford(text: Path, folder: Path) -> dict[str, Timing]:
    def call(program: str, options: str, source: Path, out: str) -> Timing:
        with source.open("rb") as stdin, (folder / out).open("wb") as stdout:
            return timed_command(
                peer("GRAMVEC_GLOVE") / program, *options.split(), stdin=stdin, stdout=stdout, cwd=folder
            )

    training = f"-vector-size {DIM} -iter {EPOCHS} -x-max {X_MAX} -threads {THREADS} -seed 1 -save-file theirs"
    return {
        "vocabulary": call("vocab_count", f"-min-count {MIN_COUNT}", text, "vocab"),
        "counts": call("cooccur", f"-vocab-file vocab -window-size {WINDOW}", text, "counts")
        + call("shuffle", "-seed 1", folder / "counts", "shuffled"),
        "training": call("glove", f"-input-file shuffled -vocab-file vocab {training}", text, "log"),
    }


def time_glove(report: Report, text: Path, folder: Path) -> None:
    corpus, model = Corpus.of_paths([text]), Model.of({**OPTIONS, "phrases": False, "min_count": MIN_COUNT})
    options = [f"--{name.replace('_', '-')}={value}" for name, value in OPTIONS.items()]
    command = [GRAMVEC, "train", text, "--no-phrases", f"--min-count={MIN_COUNT}", f"--threads={THREADS}", *options]
    subprocess.run([*command, "--epochs=1", "-o", folder / "warm.txt"], check=True, capture_output=True)
    whole = timed_command(*command, "-o", folder / "ours.txt")
    run(tokens := tokens_step(corpus, model), folder / "work", JOB)
    counts = timed(lambda: [run(band, folder / "work", JOB) for band in cooccurrence_steps(tokens, WINDOW)])
    training = timed(lambda: run(model_step(corpus, model), folder / "work", JOB))
    theirs, ours = stanford(text, folder), gramvec.load(training.value)
    cost = re.findall(r"cost: ([\d.]+)", theirs["training"].value.stderr.decode())[-1]
    note = f"cost {ours.meta['losses'][-1]:.4f}, {brief(ours)}"
    note += f"; peer {float(cost):.4f}, {brief(gramvec.load(folder / 'theirs.txt'))}"
    report.add("co-occurrence with shuffle", counts, "GloVe C", theirs["counts"])
    report.add(f"training, {DIM}d, {EPOCHS} epochs", training, "GloVe C", theirs["training"], note)
    report.add(
        "text file to saved text vectors", whole, "GloVe C", sum(theirs.values(), Timing(0, 0)), "start-up included"
    )


def time_phrases(report: Report, text: Path, folder: Path) -> None:
    def two_passes() -> int:
        pairs = Phrases(LineSentence(text), min_count=MIN_COUNT).freeze()
        triples = Phrases(pairs[LineSentence(text)], min_count=MIN_COUNT).freeze()
        return sum(map(len, triples[pairs[LineSentence(text)]]))

    step = tokens_step(Corpus.of_paths([text]), Model.of(GRAM))
    run(step, folder / "warm", JOB)
    ours = timed(lambda: run(step, folder / "phrases", JOB))
    report.add("reading, gram counting and tokenizing", ours, "gensim Phrases, two passes", timed(two_passes))


def main() -> None:
    report = Report("glove")
    with scratch() as folder:
        text = clean_text(folder, words=WORDS)
        time_glove(report, text, folder)
        time_phrases(report, text, folder)


if __name__ == "__main__":
    main()
