"""The random tokenizer: from the grams that start at each position to one sequence of tokens."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.signals import Signals
from gramvec.corpus.stream import END, Ids, read_only
from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.random import draw, fraction, random_key
from gramvec.kernels.threads import in_order
from gramvec.room import MIB, fit, require_disk
from gramvec.text.normalize import words_and_breaks

Piece = tuple[int, int]
_GRAM = np.dtype([("join", np.float32), ("keep", np.float32), ("shorter", np.int32), ("length", np.int32)])


def paper_join_chances(counts: Offsets, lengths: Ids, shorter: Ids, weight: float, step: float) -> NDArray[np.float64]:
    """The chance of taking a gram once all longer ones are passed over, so that lengths are drawn by F = S·w[k].

    w is 1 for a word, `weight` for two, and `step` more for each further one.
    """
    weights = counts * np.where(lengths == 1, 1.0, weight + step * (lengths - 2))
    totals, below = weights.copy(), shorter
    while (below >= 0).any():
        totals += np.where(below >= 0, weights[below], 0)
        below = np.where(below >= 0, shorter[below], -1)
    return np.asarray(weights / totals)


@kernel
def _tokenize(ids: Ids, first: int, grams: NDArray[np.void], key: np.uint64, out: Ids) -> int:
    """The last of `grams` stands for every mark. What is dropped goes in a second pass, so that lookups overlap."""
    at, last, drawn = 0, len(ids), 0
    while at < last:
        token = ids[np.uint64(at)]
        gram = grams[min(np.uint32(token), np.uint32(len(grams) - 1))]
        bits = more = draw(key, first + at)
        if gram["length"] > 1:  # a branch, so that the next position need not wait for this lookup
            while gram["shorter"] >= 0:
                more = draw(more, 1)
                if fraction(more) < gram["join"] and at + gram["length"] <= last:
                    break
                token = gram["shorter"]
                gram = grams[np.uint32(token)]
            at += gram["length"] - 1
        out[np.uint64(drawn)] = token | (fraction(bits) >= gram["keep"]) << 31  # negative if dropped; no branch
        drawn += 1
        at += 1
    made = 0
    for at in range(drawn):
        token = out[np.uint64(made)] = out[at]
        made += token >= END
    return made


@kernel
def _next_cut(ids: Ids, at: int, reach: int) -> int:
    for cut in range(at, min(at + reach, len(ids))):
        if ids[cut] == END:
            return cut + 1
    return at


def pieces_of(ids: Ids, size: int) -> list[Piece]:
    """Ranges of about `size` positions that end with a unit, unless the unit is longer than that."""
    cuts = [0]
    while cuts[-1] < len(ids):
        cuts.append(_next_cut(ids, min(cuts[-1] + size, len(ids)), max(size, 1 << 14)))
    return list(pairwise(cuts))


class Tokenizer:
    """Draws depend on the key and the position alone. `keep` is each token's chance to survive subsampling."""

    def __init__(
        self, lengths: Ids, shorter: Ids, joins: NDArray, keep: NDArray | float = 1, stand_ins: Ids | None = None
    ) -> None:
        self._grams = np.full(len(lengths) + 1, np.array((0, 1, -1, 1), _GRAM))
        for name, values in zip(_GRAM.names or (), (joins, keep, shorter, lengths), strict=True):
            self._grams[name][:-1] = values
        self._stand_ins = None
        if stand_ins is not None:
            self._grams["keep"][:-1] = self._grams["keep"][stand_ins]
            self._stand_ins = np.append(stand_ins, np.int32(END))  # END, being -1, picks the last

    @classmethod
    def of(cls, lattice: Lattice, keep: NDArray | float = 1) -> Tokenizer:
        return cls(lattice.lengths, lattice.shorter, lattice.joins, keep, lattice.stand_ins)

    def tokens(self, stretches: Sequence[tuple[int, Ids]], key: np.uint64) -> Ids:
        """The tokens and ENDs of some (position, grams from there on), parted by END. Unknown words leave no gap."""
        out, made = np.empty(sum(len(grams) + 1 for _, grams in stretches), np.int32), 0
        for first, grams in stretches:
            made += _tokenize(read_only(grams), first, self._grams, key, out[made:]) + 1
            out[made - 1] = END
        return out[: made - 1] if self._stand_ins is None else self._stand_ins[out[: made - 1]]


def tokenize(out: Path, job: Job, *, grams: Path, seed: int) -> None:
    """Stage: one random tokenizing of the whole text, as signals."""
    lattice, signals, key = Lattice(grams), Signals(out), random_key(seed, "tokenize")
    require_disk(out, "tokenizing", 4 * (int(lattice.uses.sum()) + lattice.summary.units))
    threads = fit(job, "tokenizing", 100 * len(lattice.counts), min(8 * MIB, 2 * lattice.ids.nbytes)).threads
    tokenizer, stretches = Tokenizer.of(lattice), [(a, lattice.ids[a:b]) for a, b in pieces_of(lattice.ids, 1 << 20)]
    out.mkdir()
    with signals.ids_file.open("wb") as file:
        for ids in in_order(lambda stretch: tokenizer.tokens([stretch], key), stretches, threads):
            file.write(ids.data)
    columns = {name: getattr(lattice, name) for name in ("counts", "scores", "uses", "kinds")}
    signals.write_vocabulary(lattice.tokens_file.read_bytes(), lattice.summary, **columns)
    signals.write_phrase_statistics(lattice.phrase_statistics)


class RandomTokenizer:
    """The same draws for sentences from outside the corpus. Unknown words stay."""

    def __init__(self, grams: Path) -> None:
        self._lattice = Lattice(grams)
        self._joins = self._lattice.joins.tolist()
        self._longest = int(self._lattice.lengths.max())

    @cached_property
    def _index(self) -> dict[str, int]:
        return {token: gram for gram, token in enumerate(self._lattice.tokens)}

    def choices(self, text: str) -> list[list[tuple[str, int, float]]]:
        """For each word, the grams that start there, shortest first, as (gram, count, chance)."""
        words = words_and_breaks(text, self._lattice.summary.normalize)
        return [self._choices_at(words[at : at + self._longest]) for at, word in enumerate(words) if word]

    def _choices_at(self, words: list[str]) -> list[tuple[str, int, float]]:
        choices, left = [], 1.0
        for length in range(len(words), 0, -1):
            if (gram := self._index.get(spelling := " ".join(words[:length]))) is not None:
                choices.append((spelling, int(self._lattice.counts[gram]), left * self._joins[gram]))
                left -= choices[-1][2]
        return choices[::-1] or [(words[0], 0, 1.0)]

    def split(self, text: str, seed: int) -> list[str]:
        choices, tokens, at = self.choices(text), [], 0
        while at < len(choices):
            left = int(random_key(seed, text, at)) / 2**64
            token = next((gram for gram, _, chance in choices[at] if (left := left - chance) < 0), choices[at][-1][0])
            tokens.append(token)
            at += token.count(" ") + 1
        return tokens
