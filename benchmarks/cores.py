"""How whole commands, from text to saved vectors, gain from more threads; and what separate processes gain."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.features.training import CBOW, GLOVE, SKIPGRAM, compile_kernels, options_of
from benchmarks.harness import GRAMVEC, scratch, timed, timed_command, write_rows
from benchmarks.inputs import Inputs
from gramvec.job import available_threads

COMMANDS = {"defaults": {}, "cbow": CBOW, "skipgram": SKIPGRAM, "glove": GLOVE}


def seconds(text: Path, settings: dict[str, Any], threads: int, processes: int = 1) -> float:
    def train(process: int) -> None:
        out = text.with_name(f"out-{process}.safetensors")
        timed_command(GRAMVEC, "train", text, "-o", out, f"--threads={threads}", *options_of(settings))

    with ThreadPoolExecutor(processes) as pool:
        return timed(lambda: list(pool.map(train, range(processes)))).seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=COMMANDS)
    names, cpus, rows = parser.parse_args().only, available_threads(), []
    with scratch() as folder:
        text = Inputs("large", folder).text
        for name in names:
            compile_kernels(settings := COMMANDS[name])
            alone = seconds(text, settings, 1)
            row = {"command": name, "seconds on 1 thread": round(alone, 1)}
            for threads in (2**power for power in range(1, cpus.bit_length())):
                row[f"gain on {threads}"] = round(alone / seconds(text, settings, threads), 2)
            row["gain of 2 processes"] = round(2 * alone / seconds(text, settings, 1, processes=2), 2)
            write_rows("cores", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
