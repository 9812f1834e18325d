"""How each whole stage's time falls with threads, and what a busy process beside it costs. Needs no data."""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.generate import write_corpus
from benchmarks.harness import quickest, scratch, timed, write_rows
from gramvec.files import remove
from gramvec.job import Job, available_threads
from gramvec.pipeline.chain import train_model
from gramvec.pipeline.stage import Stage, call_stage
from gramvec.pipeline.work import Work
from gramvec.settings import UNREFINED, Model
from gramvec.sources.origins import Sources

MODELS = [
    Model(method="glove", dim=100, epochs=10),
    Model(epochs=3),
    Model.of(UNREFINED | {"method": "skipgram", "epochs": 1}),
]


class NotedWork(Work):
    """Notes each call, by its output."""

    calls: dict[Path, tuple[Stage, dict[str, Any]]] = {}

    def _make(self, stage: Stage, suffix: str, arguments: dict[str, Any], job: Job) -> Path:
        self.calls[out := super()._make(stage, suffix, arguments, job)] = stage, arguments
        return out


def seconds(call: tuple[Stage, dict[str, Any]], out: Path, threads: int) -> float:
    def measure():
        remove(out.parent)
        return timed(lambda: call_stage(call[0], out, Job(threads), call[1]))

    return quickest(measure, within=12).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=17_000_000)
    cpus, rows = available_threads(), []
    with scratch() as folder:
        text = write_corpus(folder / "text.txt", parser.parse_args().words)
        for model in MODELS:
            train_model(NotedWork(folder, Job()), [text], model, Sources())
        for made, call in NotedWork.calls.items():
            out = folder / "timed" / made.name
            alone, method = seconds(call, out, 1), getattr(call[1].get("model"), "method", "")
            row = {"stage": f"{call[0].__name__} {method}".strip(), "seconds": round(alone, 2)}
            for threads in (2**power for power in range(1, cpus.bit_length())):
                row[f"gain on {threads}"] = round(alone / seconds(call, out, threads), 2)
            with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
                try:
                    row["beside a busy process"] = round(alone / seconds(call, out, cpus), 2)
                finally:
                    busy.kill()
            write_rows("threads", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
