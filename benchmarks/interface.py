"""The commands and vector files, as a user meets them: start-up included, beside gensim."""

import json
import lzma
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

import gramvec
from benchmarks.harness import THREADS, Report, Timing, data_folder, timed, timed_command
from gramvec.grams.choose import min_count_of
from gramvec.settings import Phrasing
from gramvec.text.normalize import words

GRAMVEC = Path(sys.executable).with_name("gramvec")
DIM = 300
QUERIED_ROWS = 400_000
FILE_ROWS = 20_000
TRAINED_WORDS = 1_000_000
PEER_EPOCHS = 2  # at our defaults; the time of the rest is projected

GENSIM_NEIGHBORS = """
import sys
from gensim.models import KeyedVectors
print(KeyedVectors.load(sys.argv[1], mmap="r").most_similar("w7"))
"""
# gensim's fastest mode, on text that is already clean.
GENSIM_TRAIN = """
import json, sys
from gensim.models import Word2Vec
model = Word2Vec(corpus_file=sys.argv[1], **json.loads(sys.argv[3]))
model.wv.save_word2vec_format(sys.argv[2], binary=True)
print(model.total_train_time)
"""


def best_command(*command: object, runs: int = 3) -> Timing:
    return min((timed_command(*command) for _ in range(runs)), key=lambda timing: timing.seconds)


def random_vectors(rows: int) -> gramvec.Vectors:
    matrix = np.random.default_rng(1).standard_normal((rows, DIM), np.float32)
    return gramvec.Vectors([f"w{row}" if row % 3 else f"w{row} x" for row in range(rows)], matrix)


def time_queries(report: Report, folder: Path) -> None:
    report.add("gramvec --help", best_command(GRAMVEC, "--help"), note="best of 3")
    report.add("gramvec train --help", best_command(GRAMVEC, "train", "--help"), note="best of 3")
    vectors = random_vectors(QUERIED_ROWS)
    vectors.save(folder / "large.safetensors")
    vectors.to_gensim().save(str(folder / "large.kv"))
    ours = best_command(GRAMVEC, "neighbors", folder / "large.safetensors", "w7")
    theirs = best_command(sys.executable, "-c", GENSIM_NEIGHBORS, folder / "large.kv")
    report.add(
        f"neighbors, {QUERIED_ROWS:,} x {DIM}", ours, "gensim, memory-mapped", theirs, "whole command; best of 3"
    )


def time_files(report: Report, path: Path) -> None:
    vectors, binary = random_vectors(FILE_ROWS), path.suffix == ".bin"
    peer, size = vectors.to_gensim(), f"{path.suffix}, {FILE_ROWS:,} x {DIM}"
    theirs = timed(lambda: peer.save_word2vec_format(str(path.with_stem("peer")), binary=binary))
    report.add(f"write {size}", timed(lambda: vectors.save(path)), "gensim", theirs)
    ours, theirs = (
        timed(lambda: gramvec.load(path)),
        timed(lambda: KeyedVectors.load_word2vec_format(path, binary=binary)),
    )
    assert (ours.value.matrix == theirs.value.vectors).all()
    report.add(f"load {size}", ours, "gensim", theirs)


def write_corpus(path: Path) -> None:
    count = 0
    source = data_folder() / "corpora/enwiki-2015/part-00.txt.xz"
    with lzma.open(source, "rt", encoding="utf-8") as lines, path.open("w", encoding="utf-8") as file:
        while count < TRAINED_WORDS:
            if not (line := next(lines)).startswith("<") and (found := words(line, "words")):
                file.write(" ".join(found) + "\n")
                count += len(found)


def time_gensim(corpus: Path, **options: object) -> Timing:
    described = json.dumps({"workers": THREADS, **options})
    return timed_command(sys.executable, "-c", GENSIM_TRAIN, corpus, corpus.with_suffix(".bin"), described)


def time_training(report: Report, folder: Path) -> None:
    corpus, out = folder / "corpus.txt", folder / "trained.safetensors"
    write_corpus(corpus)
    own_cache = {**os.environ, "GRAMVEC_CACHE": str(folder / "cache")}
    train = partial(timed_command, GRAMVEC, "train", corpus, "-o", out, "--threads", THREADS, env=own_cache)
    task = f"train, {TRAINED_WORDS:,} words"

    # gensim's defaults on both sides, which leaves start-up the largest share.
    light = ("--dim", 100, "--window", 5, "--negatives", 5, "--epochs", 5, "--min-count", 5, "--sample", 0.001)
    first, ours = train(*light), train(*light)
    report.add(f"{task}, gensim's defaults", ours, "gensim", time_gensim(corpus), "whole command; ours with phrases")
    report.add("first-use compiling", Timing(first.seconds - ours.seconds, first.peak_mb), note="first run less second")

    ours, used = train(), gramvec.load(out).meta["settings"]
    alike = {"window": used["window"], "sample": used["sample"], "min_count": min_count_of(Phrasing(), TRAINED_WORDS)}
    theirs = time_gensim(corpus, vector_size=used["dim"], negative=used["negatives"], epochs=PEER_EPOCHS, **alike)
    theirs.seconds += float(theirs.value.stdout) * (used["epochs"] / PEER_EPOCHS - 1)
    note = f"whole command; {used['epochs']} epochs, gensim's projected from {PEER_EPOCHS}"
    report.add(f"{task}, our defaults", ours, "gensim", theirs, note)


def main() -> None:
    report = Report("interface")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        time_queries(report, folder)
        time_files(report, folder / "ours.vec")
        time_files(report, folder / "ours.bin")
        time_training(report, folder)


if __name__ == "__main__":
    main()
