"""The time and memory of `gramvec compare`."""

import json
import os
import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.comparing import peer
from benchmarks.comparing.corpora import GROUPS, corpus_file
from benchmarks.harness import GRAMVEC, THREADS, data_folder, scratch, timed, timed_command
from gramvec.corpus.read import read_documents
from gramvec.settings import Reading

RETRAININGS = 20
MEMORY = "1G"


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

        table = pd.read_csv(corpus)
        periods = table.groupby(np.digitize(table["year"], list(map(int, breaks.split(",")))))
        drawn = {period: rows.sample(frac=1, replace=True, random_state=1)["text"] for period, rows in periods}
        files = [peer.write_lines(texts, folder / f"{period}.txt") for period, texts in drawn.items()]
        once = timed(lambda: [peer.distances(*pair) for pair in pairwise(peer.trained(file, False) for file in files)])
    timings = {"gramvec train": train, "gramvec compare": compare, "gensim CBOW, once": once}
    for name, timing in (timings | {f"gensim CBOW, {RETRAININGS} times": once.scaled(RETRAININGS)}).items():
        ratio = round(timing.seconds / train.seconds, 2)
        yield {"what": name, "seconds": round(timing.seconds, 1), "of train": ratio, "mib": round(timing.peak_mib)}


def growth(work: Path) -> Iterator[dict]:
    """Wikipedia in four random groups, and every tenth article of it. One epoch leaves the most to comparing."""
    parts = sorted(data_folder().glob("corpora/enwiki-2015/*.xz"))
    with scratch() as folder:
        _warm_up(folder)
        for step in (10, 1):
            with (corpus := folder / "articles.jsonl").open("w", encoding="utf-8") as file:
                for number, document in enumerate(read_documents(parts, Reading())):
                    if number % step == 0:
                        print(json.dumps({"group": number // step % 4, "text": document.text}), file=file)
            options = ["--by=group", "--epochs=1", f"--threads={THREADS}", f"--memory={MEMORY}"]
            before = sum(os.times()[2:4])
            timing = timed_command(GRAMVEC, "compare", corpus, *options, "-o", out := folder / "out")
            yield {
                "words": sum(json.loads((out / "state/about.json").read_text(encoding="utf-8"))["words"]),
                "terms": len(pd.read_csv(out / "shifts.csv")),
                "processor seconds": round(sum(os.times()[2:4]) - before, 1),
                "seconds": round(timing.seconds, 1),
                "mib": round(timing.peak_mib),
            }
            shutil.rmtree(out)
