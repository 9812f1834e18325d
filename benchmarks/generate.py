"""Text of any length whose vocabulary and grams keep growing, as real text's do."""

from pathlib import Path

import numpy as np

_BLOCK, _LINE = 2_000_000, 50
_CORE = 8000  # words up to this rank follow Zipf's law; past it the tail is steeper, and endless
_BOUND = 0.35  # the share of words that follow from the word before


def _ranks(rng: np.random.Generator, size: int) -> np.ndarray:
    core, tail = _CORE ** rng.random(size), _CORE * (1 + rng.pareto(0.8, size))
    return np.minimum(np.where(rng.random(size) < 0.88, core, tail), 26.0**8).astype(np.int64)


def _block(rng: np.random.Generator, size: int) -> bytes:
    words, choices, bound = _ranks(rng, size), rng.zipf(1.5, size) % 4096, rng.random(size) < _BOUND
    successors = _ranks(np.random.default_rng(0), 1 << 20)
    for _ in range(3):  # each word has its favourite successors, so chains of them recur as phrases
        words = np.where(bound, successors[(np.roll(words, 1) * 7919 + choices * 104_729) % len(successors)], words)
    letters, words = np.zeros((size, 12), np.uint8), words * 26 + words % 23
    for place in range(10):
        letters[:, place] = np.where(words > 0, ord("a") + words % 26, 0)
        words //= 26
    letters[:, 10], letters[:, 11] = np.where(rng.random(size) < 0.1, ord(","), 0), ord(" ")
    letters[_LINE - 1 :: _LINE, 11] = ord("\n")
    return letters[letters > 0].tobytes()


def write_corpus(path: Path, words: int, seed: int = 1) -> Path:
    rng = np.random.default_rng(seed)
    with path.open("wb") as file:
        for done in range(0, words, _BLOCK):
            file.write(_block(rng, min(_BLOCK, words - done)))
    return path
