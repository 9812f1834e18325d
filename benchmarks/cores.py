"""How whole commands, from text to saved vectors, gain from more threads, beside their peers and separate processes."""

import argparse
import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.features.training import CBOW, GLOVE, SKIPGRAM, by_gensim, compile_kernels, options_of
from benchmarks.glove_c import GloveC
from benchmarks.harness import GRAMVEC, processor, quickest, scratch, timed, timed_command, write_rows
from benchmarks.inputs import Inputs
from gramvec.job import available_threads

COMMANDS = {"defaults": {}, "cbow": CBOW, "skipgram": SKIPGRAM, "glove": GLOVE}
_THREADS_AN_EPOCH = 4  # a peer on few threads runs few epochs, and the others are taken to last as long


def seconds(text: Path, settings: dict[str, Any], threads: int, processes: int = 1) -> float:
    def train(process: int) -> None:
        out = text.with_name(f"out-{process}.safetensors")
        timed_command(GRAMVEC, "train", text, "-o", out, f"--threads={threads}", *options_of(settings))

    with ThreadPoolExecutor(processes) as pool:
        return quickest(lambda: timed(lambda: list(pool.map(train, range(processes))))).seconds


def peer_seconds(inputs: Inputs, settings: dict[str, Any], counts: list[int]) -> Iterator[float]:
    glove = GloveC(inputs.clean, settings) if settings is GLOVE else None
    for threads in counts:
        epochs = min(settings["epochs"], math.ceil(threads / _THREADS_AN_EPOCH))
        whole = glove.whole(threads, epochs) if glove else by_gensim(inputs.clean, settings, epochs, threads).whole
        yield whole.seconds


def measure(name: str, inputs: Inputs, options: argparse.Namespace) -> Iterator[dict[str, Any]]:
    compile_kernels(settings := COMMANDS[name])
    alone = seconds(inputs.text, settings, 1)
    peers = peer_seconds(inputs, settings, options.threads) if name in options.peers else iter([])
    for threads in options.threads:
        ours = seconds(inputs.text, settings, threads) if threads > 1 else alone
        row = {"command": name, "threads": threads, "seconds": round(ours, 2), "gain": round(alone / ours, 2)}
        if threads == max(options.threads) > 1:
            together = seconds(inputs.text, settings, 1, processes=threads)
            row["gain of as many processes"] = round(threads * alone / together, 2)
        if theirs := next(peers, None):
            row |= {"peer's seconds": round(theirs, 1), "ratio": round(theirs / ours, 1)}
        yield row | {"processor": processor()}


def main() -> None:
    with_peers, doublings = list(COMMANDS)[1:], [2**power for power in range(available_threads().bit_length())]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=COMMANDS)
    parser.add_argument("--peers", nargs="*", choices=with_peers, default=with_peers, help="whose peer to time too")
    parser.add_argument("--threads", nargs="+", type=int, default=doublings)
    options, rows = parser.parse_args(), []
    with scratch() as folder:
        inputs = Inputs("large", folder)
        for name in options.only:
            for row in measure(name, inputs, options):
                write_rows("cores", rows := [*rows, row], [row])


if __name__ == "__main__":
    main()
