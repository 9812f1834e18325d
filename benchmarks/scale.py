"""Generated text to 400,000 gram vectors under a memory cap: time and peak memory by stage, at two sizes."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks.generate import write_corpus
from benchmarks.harness import THREADS, Report, timed
from benchmarks.texts import JOB, scratch
from gramvec.corpus.stream import Stream
from gramvec.job import parse_memory
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import grams_step, model_step, stream_step, tokens_step
from gramvec.pipeline.recipes import GRAM
from gramvec.pipeline.run import run
from gramvec.settings import UNREFINED, Model
from gramvec.training.tiles import Tiles

PART_WORDS = 13_000_000
GLOVE = Model.of(GRAM | {"dim": 300, "epochs": 2})
CBOW = Model.of(GRAM | UNREFINED | {"method": "cbow", "dim": 300, "epochs": 1, "window": 8})


def measure(report: Report, files: list[Path], folder: Path, memory: int) -> None:
    corpus, job, size = (
        Corpus.of_paths(files),
        replace(JOB, memory=memory),
        f"{len(files) * PART_WORDS // 10**6}M words",
    )

    def stage(name: str, steps: list, unit: str, count) -> None:
        memory = psutil.Process().memory_info()
        timing = timed(lambda: [run(step, folder, job) for step in steps])
        timing.peak_mb += (memory.rss - memory.shared) / 2**20  # the whole process, not just what the stage added
        disk = sum(file.stat().st_size for out in timing.value for file in out.parent.rglob("*") if file.is_file())
        units = count(timing.value)
        note = (
            f"{1e9 * timing.seconds / units:.1f} ns a {unit}, {units / 1e6:.0f}M {unit}s, {disk / 1e9:.2f} GB on disk"
        )
        report.add(f"{name}, {size}", timing, note=note)

    def words(_: list[Path]) -> int:
        return len(files) * PART_WORDS

    bands = list(model_step(corpus, GLOVE).inputs["bands"])
    stage("reading", [stream_step(corpus, GLOVE)], "word", words)
    stage("counting and choosing grams", [grams_step(corpus, GLOVE)], "word", words)
    stage("tokenizing", [tokens_step(corpus, GLOVE)], "word", words)
    stage("co-occurrence", bands, "word", words)
    records = int(Tiles([run(band, folder, job) for band in bands]).counts.sum())
    stage("GloVe, 300d, 2 epochs", [model_step(corpus, GLOVE)], "update", lambda _: 2 * records)
    stage("CBOW, 300d, 1 epoch", [model_step(corpus, CBOW)], "word", words)
    facts = Stream(run(grams_step(corpus, GLOVE), folder, job)).facts
    print(f"{size}: {facts['distinct']:,} distinct words, vocabulary {facts['by_length']}, {records:,} records")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=int, nargs="+", default=[5, 50], help=f"of {PART_WORDS:,} words each")
    parser.add_argument("--memory", type=parse_memory, default="4GiB")
    options, report = parser.parse_args(), Report("scale")
    with scratch() as folder, ThreadPoolExecutor(THREADS) as pool:
        seeds = range(1, max(options.parts) + 1)
        files = list(pool.map(lambda seed: write_corpus(folder / f"{seed}.txt", PART_WORDS, seed), seeds))
        for parts in options.parts:
            measure(report, files[:parts], folder / str(parts), options.memory)


if __name__ == "__main__":
    main()
