"""How each whole stage's time falls with threads, and what a busy process beside it costs. Needs no data."""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.generate import write_corpus
from benchmarks.harness import quickest, scratch, timed, write_rows
from gramvec.files import remove
from gramvec.job import Job, available_threads
from gramvec.pipeline.call import execute
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import model_step
from gramvec.pipeline.step import Step, in_dependency_order
from gramvec.pipeline.store import Store
from gramvec.settings import UNREFINED, Model

MODELS = [
    Model(method="glove", dim=100, epochs=10),
    Model(epochs=3),
    Model.of(UNREFINED | {"method": "skipgram", "epochs": 1}),
]


def seconds(step: Step, folder: Path, threads: int) -> float:
    def measure():
        remove(Store(folder).folder(step))
        return timed(lambda: execute(Store(folder).call(step), Job(threads)))

    return quickest(measure, within=12).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=17_000_000)
    cpus, rows = available_threads(), []
    with scratch() as folder:
        corpus = Corpus.of_paths([write_corpus(folder / "text.txt", parser.parse_args().words)])
        for step in in_dependency_order(model_step(corpus, model) for model in MODELS):
            alone, method = seconds(step, folder, 1), getattr(step.params.get("model"), "method", "")
            row = {"stage": f"{step.stage.partition(':')[2]} {method}".strip(), "seconds": round(alone, 2)}
            for threads in (2**power for power in range(1, cpus.bit_length())):
                row[f"gain on {threads}"] = round(alone / seconds(step, folder, threads), 2)
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
                try:
                    row["beside a busy process"] = round(alone / seconds(step, folder, cpus), 2)
                finally:
                    busy.kill()
            write_rows("threads", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
