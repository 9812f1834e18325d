"""How each kernel's time falls with threads, and what a busy process beside it costs. Needs no data."""

import argparse
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.generate import write_corpus
from benchmarks.harness import Report, Timing, timed
from gramvec.corpus.encode import encode_part
from gramvec.corpus.gather import gather_stream
from gramvec.files import remove
from gramvec.grams.choose import choose_grams
from gramvec.grams.count import count_grams
from gramvec.grams.tokenize import tokenize
from gramvec.job import Job, available_threads
from gramvec.settings import Model, Phrasing, Reading
from gramvec.training.cooccurrence import count_cooccurrence
from gramvec.training.glove import train_glove
from gramvec.training.joint import train_joint


def stages(folder: Path, text: Path) -> list[tuple]:
    """(name, stage, output, arguments), each after those that it needs."""
    part, stream, counts, grams, tokens, band = (folder / name for name in "psctgb")
    out, glove = folder / "model.safetensors", Model(method="glove", dim=100, epochs=10)
    return [
        ("reading", encode_part, part, {"files": [text], "reading": Reading(), "normalize": "words"}),
        ("gathering", gather_stream, stream, {"parts": [part], "normalize": "words", "max_tokens": None}),
        ("gram counts", count_grams, counts, {"stream": stream, "longest": 3, "shard": 0, "shards": 1}),
        ("choosing grams", choose_grams, grams, {"stream": stream, "counts": [counts], "phrasing": Phrasing()}),
        ("tokenizing", tokenize, tokens, {"grams": grams, "seed": 1}),
        ("co-occurrence", count_cooccurrence, band, {"signals": tokens, "window": 10, "band": 0, "bands": 1}),
        ("GloVe, 100d", train_glove, out, {"signals": tokens, "bands": [band], "model": glove}),
        ("CBOW, 200d", train_joint, out, {"grams": grams, "pairs": [], "model": Model(epochs=3)}),
        (
            "skip-gram, 200d",
            train_joint,
            out,
            {"grams": grams, "pairs": [], "model": Model(method="skipgram", epochs=1)},
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=17_000_000)
    options, report = parser.parse_args(), Report("threads")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def time(stage, out: Path, arguments: dict, threads: int) -> Timing:
            remove(out)
            return timed(lambda: stage(out, replace(Job(), threads=threads), **arguments))

        for _, *call in stages(folder, write_corpus(folder / "small.txt", 200_000)):  # compiles
            time(*call, 2)
        for name, *call in stages(folder, write_corpus(folder / "text.txt", options.words)):
            alone = time(*call, 1)
            for threads in (2**power for power in range(1, available_threads().bit_length())):
                report.add(f"{name}, {threads} threads", time(*call, threads), "1 thread", alone)
            if alone.seconds > 2:
                busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
                try:
                    report.add(
                        f"{name}, all threads, beside a busy process",
                        time(*call, available_threads()),
                        "1 thread",
                        alone,
                    )
                finally:
                    busy.kill()


if __name__ == "__main__":
    main()
