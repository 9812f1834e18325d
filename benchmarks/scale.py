"""Generated text to 400,000 gram vectors under a memory cap: time, peak memory and disk by stage, at several sizes."""

import argparse
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import gramvec
from benchmarks.generate import write_corpus
from benchmarks.harness import THREADS, scratch, timed, write_rows
from gramvec.corpus.stream import Stream
from gramvec.files import remove
from gramvec.job import Job, parse_memory
from gramvec.papers.gram.gram_recipes import GRAM_AS_CODED
from gramvec.pipeline import chain
from gramvec.pipeline.parts import shards_for
from gramvec.pipeline.seals import files_under
from gramvec.pipeline.work import Work
from gramvec.room import MIB, watching_memory
from gramvec.settings import UNREFINED, Model
from gramvec.sources.origins import Sources
from gramvec.training.glove.fit import train_glove
from gramvec.training.glove.tiles import Tiles

PART_WORDS = 13_000_000
GLOVE = Model.of(GRAM_AS_CODED | {"dim": 300, "epochs": 2})
CBOW = Model.of(UNREFINED | {"dim": 300, "epochs": 1, "window": 8})


def forget(files: list[Path]) -> None:
    """Take files out of the system's cache, as if they were larger than the memory."""
    for file in files:
        with file.open("rb") as opened:
            os.fsync(opened)
            os.posix_fadvise(opened.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def measure(files: list[Path], folder: Path, job: Job) -> Iterator[dict[str, Any]]:
    work, words = Work(folder, job), len(files) * PART_WORDS
    parts, made = chain.text_parts(work, files, GLOVE), []  # `made` holds the latest stage's outputs
    shards = shards_for(len(parts))

    def stage(name: str, make: Callable[[], list[Path]], units: int = words, unit: str = "word") -> dict[str, Any]:
        os.sync()  # so that no stage pays for the writing of the one before
        with watching_memory() as usage:
            timing = timed(make)
        made[:], seconds = timing.value, timing.seconds
        disk = sum(file.stat().st_size for out in made for file in files_under(out))
        costs = {"seconds": round(seconds, 1), "ns": round(1e9 * seconds / units, 1), "unit": unit}
        return {"words": words, "stage": name, **costs, "peak_mib": usage.peak // MIB, "disk_gb": round(disk / 1e9, 2)}

    def glove(model: Model) -> list[Path]:
        return [work.make(train_glove, ".safetensors", signals=signals, bands=bands, model=model)]

    yield stage("Reading", lambda: [chain.token_stream(work, parts, GLOVE)])
    stream, distinct = made[0], Stream(made[0]).summary.distinct
    remove(folder / "corpus.encode.encode_part")
    yield stage("Counting and choosing grams", lambda: [chain.lattice(work, stream, GLOVE, shards)])
    grams = made[0]
    remove(stream)
    yield stage("CBOW, 300d, 1 epoch", lambda: [chain.on_text(work, grams, [], CBOW)])
    yield stage("Tokenizing", lambda: [chain.tokenized(work, grams, GLOVE)])
    signals = made[0]
    remove(grams)
    yield stage("Co-occurrence", lambda: chain.cooccurrence(work, signals, GLOVE, shards))
    bands = list(made)
    records = int(Tiles(bands).counts.sum())
    row = stage("GloVe, 300d, 2 epochs", lambda: glove(GLOVE), 2 * records, "record")
    yield row | {"records": records, "distinct": distinct, "vectors": len(gramvec.load(made[0]))}
    forget([band / "records.bin" for band in bands])
    yield stage("GloVe, 1 epoch from disk", lambda: glove(GLOVE.model_copy(update={"epochs": 1})), records, "record")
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
        warm = write_corpus(folder / "warm.txt", 100_000)  # compiles
        for model in (GLOVE, CBOW):
            chain.train_model(Work(folder / "warm", Job(THREADS)), [warm], model, Sources())
        for parts in options.parts:
            for row in measure(files[:parts], folder / "work", Job(THREADS, options.memory)):
                write_rows("scale", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
