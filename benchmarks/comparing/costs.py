"""The time and memory of `gramvec compare`."""

import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.comparing import peer
from benchmarks.comparing.corpora import GROUPS, corpus_file
from benchmarks.harness import GRAMVEC, THREADS, Timing, scratch, timed, timed_command
from gramvec import Comparison

RETRAININGS = 20
MEMORY = "600M"


def _warm_up(folder: Path) -> None:
    """So that no timing includes compiling."""
    table = pd.read_csv(corpus_file("un-debates"), nrows=40)
    table.assign(year=table.index % 4).to_csv(folder / "few.csv", index=False)
    timed_command(GRAMVEC, "compare", folder / "few.csv", "--by=year", "--epochs=2", "-o", folder / "few")


def speed(work: Path) -> Iterator[dict]:
    corpus, breaks = corpus_file("un-debates"), GROUPS["un-debates"]["breaks"]
    with scratch() as folder:
        _warm_up(folder)
        common = (corpus, f"--threads={THREADS}", "-o")
        train = timed_command(GRAMVEC, "train", *common, folder / "vectors.safetensors")
        compare = timed_command(GRAMVEC, "compare", "--by=year", f"--breaks={breaks}", *common, folder / "periods")
        yield _row("gramvec train", train, train)
        yield _row("gramvec compare", compare, train)

        files = peer.lines_by_period(pd.read_csv(corpus), breaks, folder, resampled=True)
        once = timed(lambda: peer.between_periods(files))
    yield _row("gensim CBOW, once", once, train)
    yield _row(f"gensim CBOW, {RETRAININGS} times", once.scaled(RETRAININGS), train)


def _row(what: str, timing: Timing, train: Timing) -> dict:
    ratio = round(timing.seconds / train.seconds, 2)
    return {"what": what, "seconds": round(timing.seconds, 1), "of train": ratio, "mib": round(timing.peak_mib)}


def growth(work: Path) -> Iterator[dict]:
    """Every tenth speech, and all. One epoch leaves most of the time to comparing."""
    table, breaks = pd.read_csv(corpus_file("un-debates")), GROUPS["un-debates"]["breaks"]
    options = ["--by=year", f"--breaks={breaks}", "--epochs=1", f"--threads={THREADS}", f"--memory={MEMORY}"]
    with scratch() as folder:
        _warm_up(folder)
        for step in (10, 1):
            table[::step].to_csv(corpus := folder / "speeches.csv", index=False)
            before = sum(os.times()[2:4])
            timing = timed_command(GRAMVEC, "compare", corpus, *options, "-o", out := folder / f"every-{step}")
            yield {
                "words": int(Comparison(out).sizes()["words"].sum()),
                "terms": len(Comparison(out).shifts()),
                "processor seconds": round(sum(os.times()[2:4]) - before, 1),
                "mib": round(timing.peak_mib),
            }
