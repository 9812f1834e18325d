"""Generated text to 400,000 gram vectors under a memory cap: time, peak memory and disk by stage, at several sizes."""

import argparse
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import gramvec
from benchmarks.generate import write_corpus
from benchmarks.harness import THREADS, scratch, timed, write_rows
from gramvec.corpus.stream import Stream
from gramvec.files import remove
from gramvec.job import Job, parse_memory
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import grams_step, model_step, stream_step, tokens_step
from gramvec.pipeline.recipes import GRAM_AS_CODED
from gramvec.pipeline.run import run
from gramvec.pipeline.step import Step
from gramvec.pipeline.store import Store, files_under
from gramvec.room import MIB, watching_memory
from gramvec.settings import UNREFINED, Model
from gramvec.training.glove.tiles import Tiles

PART_WORDS = 13_000_000
GLOVE = Model.of(GRAM_AS_CODED | {"dim": 300, "epochs": 2})
CBOW = Model.of(GRAM_AS_CODED | UNREFINED | {"method": "cbow", "dim": 300, "epochs": 1, "window": 8})


def forget(files: list[Path]) -> None:
    """Take files out of the system's cache, as if they were larger than the memory."""
    for file in files:
        with file.open("rb") as opened:
            os.fsync(opened)
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def measure(files: list[Path], folder: Path, job: Job) -> Iterator[dict[str, Any]]:
    corpus, store, words = Corpus.of_paths(files), Store(folder), len(files) * PART_WORDS

    def stage(name: str, steps: list[Step], units: int = words, unit: str = "word") -> dict[str, Any]:
        os.sync()  # so that no stage pays for the writing of the one before
        with watching_memory() as usage:
            seconds = timed(lambda: [run(step, folder, job) for step in steps]).seconds
        disk = sum(file.stat().st_size for step in steps for file in files_under(store.folder(step)))
        costs = {"seconds": round(seconds, 1), "ns": round(1e9 * seconds / units, 1), "unit": unit}
        return {"words": words, "stage": name, **costs, "peak_mib": usage.peak // MIB, "disk_gb": round(disk / 1e9, 2)}

    stream, glove = stream_step(corpus, GLOVE), model_step(corpus, GLOVE)
    yield stage("Reading", [stream])
    remove(store.stage_folder(stream.needs[0].stage))
    yield stage("Counting and choosing grams", [grams := grams_step(corpus, GLOVE)])
    remove(store.folder(stream))
    yield stage("CBOW, 300d, 1 epoch", [model_step(corpus, CBOW)])
    yield stage("Tokenizing", [tokens_step(corpus, GLOVE)])
    facts = Stream(store.output(grams)).facts
    remove(store.folder(grams))
    yield stage("Co-occurrence", bands := list(glove.inputs["bands"]))
    records = int(Tiles(list(map(store.output, bands))).counts.sum())
    row = stage("GloVe, 300d, 2 epochs", [glove], 2 * records, "record")
    yield row | {"records": records, "distinct": facts["distinct"], "vectors": len(gramvec.load(store.output(glove)))}
    forget([store.output(band) / "records.bin" for band in bands])
    once = model_step(corpus, GLOVE.model_copy(update={"epochs": 1}))
    yield stage("GloVe, 1 epoch from disk", [once], records, "record")
    remove(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=int, nargs="+", default=[5, 50], help=f"of {PART_WORDS:,} words each")
    parser.add_argument("--memory", type=parse_memory, default="4GiB")
    options, rows = parser.parse_args(), []
    with scratch() as folder:
        files = [folder / f"{seed}.txt" for seed in range(1, max(options.parts) + 1)]
        with ProcessPoolExecutor(THREADS) as pool:
            list(pool.map(write_corpus, files, [PART_WORDS] * len(files), range(1, len(files) + 1)))
        warm = Corpus.of_paths([write_corpus(folder / "warm.txt", 100_000)])  # compiles
        for model in (GLOVE, CBOW):
            run(model_step(warm, model), folder / "warm", Job(THREADS))
        for parts in options.parts:
            for row in measure(files[:parts], folder / "work", Job(THREADS, options.memory)):
                write_rows("scale", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
