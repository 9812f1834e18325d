"""Guesses for unknown words: rare words, typos and the first guess's time; or all pairs of each set beside fastText."""

import argparse
import os
import random
import string
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import gramvec
from benchmarks.harness import GRAMVEC, THREADS, data_folder, located, scratch, timed_command, write_rows
from benchmarks.texts import JOB, spelled_out, stream_of
from gramvec.corpus.stream import Stream
from gramvec.evaluation.datasets import Pair, read_pairs
from gramvec.evaluation.spearman import spearman
from gramvec.pipeline.work import Work
from gramvec.settings import Model

TYPOS = 2000
LARGE_VOCABULARY = 400_000
FIRST_GUESS = (
    "import gramvec, sys, time; vectors = gramvec.load(sys.argv[1]); began = time.perf_counter();"
    "vectors.vector('imigrationn'); print(time.perf_counter() - began)"
)
Found = Mapping[str, np.ndarray]


def terms_of(pairs: list[Pair]) -> list[str]:
    return list(dict.fromkeys(term for pair in pairs for term in (pair.first, pair.second)))


def known(vectors: gramvec.Vectors, terms: list[str]) -> dict[str, np.ndarray]:
    return {term: vectors[term] for term in terms if term in vectors}


def on_all_pairs(pairs: list[Pair], found: Found) -> float:
    """Spearman's rho, with a cosine of 0 where a term has no vector."""
    unit = {term: vector / (np.linalg.norm(vector) or 1) for term, vector in found.items()}
    cosines = [unit[a] @ unit[b] if a in unit and b in unit else 0 for a, b in ((p.first, p.second) for p in pairs)]
    return round(spearman(np.array([pair.score for pair in pairs]), np.array(cosines, float)), 3)


def typo(word: str, draw: random.Random) -> str:
    """A letter dropped, added, changed or swapped with the next."""
    at, letter = draw.randrange(len(word)), draw.choice(string.ascii_lowercase)
    head, tail = word[:at], word[at:]
    return head + draw.choice([tail[1:], letter + tail, letter + tail[1:], tail[1::-1] + tail[2:]])


def typos_found(vectors: gramvec.Vectors) -> float:
    """The share whose word is among the three nearest tokens. Words are drawn evenly from the whole vocabulary."""
    draw = random.Random(7)
    words = draw.sample([word for word in vectors if len(word) >= 7 and word.isalpha() and word.isascii()], 2 * TYPOS)
    meant = [(wrong, word) for word in words if (wrong := typo(word, draw)) not in vectors][:TYPOS]
    guesses = vectors.guesses(wrong for wrong, _ in meant)
    found = 0
    for some in np.array_split([pair for pair in meant if pair[0] in guesses], 10):
        cosines = np.array([guesses[wrong] for wrong, _ in some]) @ vectors.unit.T
        own = cosines[np.arange(len(some)), [vectors.index[word] for _, word in some]]
        found += np.count_nonzero((cosines > own[:, None]).sum(axis=1) < 3)
    return found / len(meant)


def first_guess_seconds(vectors: gramvec.Vectors, folder: Path) -> float:
    """In a new process, on the model's words and enough misspelt ones to make a large vocabulary."""
    draw, words = random.Random(7), [token for token in vectors if " " not in token]
    tokens = dict.fromkeys(words)
    while len(tokens) < LARGE_VOCABULARY:
        tokens[typo(draw.choice(words), draw) or "a"] = None
    matrix = np.resize(vectors.matrix, (len(tokens), vectors.dim))
    gramvec.Vectors(list(tokens), matrix, meta=vectors.meta).save(path := folder / "large.safetensors")
    return round(float(subprocess.check_output([sys.executable, "-c", FIRST_GUESS, path])), 2)


def of_model(path: Path, folder: Path) -> None:
    vectors, pairs = gramvec.load(path), read_pairs(data_folder() / "eval/similarity/EN-RW-STANFORD.txt")
    terms, draw = terms_of(pairs), random.Random(7)
    random_letters = {"".join(draw.choices(string.ascii_lowercase, k=draw.randint(5, 12))) for _ in range(TYPOS)}
    row = {
        "rw_known": on_all_pairs(pairs, known(vectors, terms)),
        "rw_guessed": on_all_pairs(pairs, known(vectors, terms) | vectors.guesses(terms)),
        "typos_found": round(typos_found(vectors), 3),
        "random_letters_guessed": round(len(vectors.guesses(random_letters)) / len(random_letters), 3),
        "first_guess_seconds": first_guess_seconds(vectors, folder),
    }
    write_rows("unknown-words", [row])


def fasttext_vectors(model: Path, terms: list[str]) -> Found:
    """Its own vector for a word or for several."""
    lines = "".join(f"{term.lower().replace('_', ' ')}\n" for term in terms)
    printed = subprocess.check_output(
        [located("GRAMVEC_FASTTEXT"), "print-sentence-vectors", model], input=lines.encode()
    )
    return dict(zip(terms, np.loadtxt(printed.splitlines()), strict=True))


def seconds_of(*command: object) -> tuple[float, float]:
    """On the clock, and of the processors."""
    before = os.times()
    seconds = timed_command(*command).seconds
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return round(seconds, 1), round(used, 1)


def beside_fasttext(corpus: str, folder: Path) -> None:
    """Both at their defaults. We read the corpus as it is; fastText is handed its words."""
    source, ours = data_folder() / "corpora" / corpus, folder / "ours.safetensors"
    text = spelled_out(Stream(stream_of(Work(folder, JOB), source, Model())), folder / "words.txt")
    our_time = seconds_of(GRAMVEC, "train", source, "-o", ours, f"--threads={THREADS}")
    files = "-input", text, "-output", folder / "theirs"
    their_time = seconds_of(located("GRAMVEC_FASTTEXT"), "skipgram", *files, "-thread", THREADS)
    theirs = folder / "theirs.bin"
    rows = [
        {"measure": "seconds", "gramvec": our_time[0], "fastText": their_time[0]},
        {"measure": "CPU seconds", "gramvec": our_time[1], "fastText": their_time[1]},
        {"measure": "MB", "gramvec": ours.stat().st_size // 10**6, "fastText": theirs.stat().st_size // 10**6},
    ]
    pattern = "eval/spanish/*" if corpus == "eswiki" else "eval/similarity/EN-*"
    sets = {path.stem: read_pairs(path) for path in sorted(data_folder().glob(pattern))}
    vectors, terms = gramvec.load(ours), terms_of([pair for pairs in sets.values() for pair in pairs])
    found = {"gramvec": known(vectors, terms) | vectors.guesses(terms), "fastText": fasttext_vectors(theirs, terms)}
    for name, pairs in sets.items():
        rows.append({"measure": name} | {tool: on_all_pairs(pairs, some) for tool, some in found.items()})
    write_rows(f"unknown-words-{corpus}", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("--model", type=Path, help="English vectors")
    choice.add_argument("--corpus", choices=["simplewiki-2017", "eswiki"], help="train on this, beside fastText")
    options = parser.parse_args()
    with scratch() as folder:
        if options.model:
            of_model(options.model, folder)
        else:
            beside_fasttext(options.corpus, folder)


if __name__ == "__main__":
    main()
