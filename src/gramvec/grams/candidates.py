"""The counted grams that may become phrases, and what their counts say of them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, UNKNOWN
from gramvec.grams.count import read_counts
from gramvec.grams.trie import Trie
from gramvec.job import Job
from gramvec.kernels.maths import portable_log
from gramvec.room import fit

Scores = NDArray[np.float64]

_A_WORD = 100  # bytes for each word of a gram, with its trie and the scores of any ranking


@dataclass(frozen=True)
class Candidates:
    """Grams as rows of word ids padded with END, and the counts of all words."""

    grams: Offsets
    counts: Offsets
    word_counts: Offsets

    @classmethod
    def read(cls, job: Job, shards: list[Path], longest: int, word_counts: Offsets, floor: int = 0) -> Candidates:
        """Commonest first, in an order that does not depend on the shards."""
        tables = [read_counts(shard, longest) for shard in shards]
        count = sum(int(np.count_nonzero(table[:, -1] >= floor)) for table in tables)
        needed = count * _A_WORD * longest + 2 * word_counts.nbytes
        fit(job, f"choosing among {count:,} grams", needed, advice="raise min_count or lower phrase_length")
        rows = np.concatenate([np.empty((0, longest + 1), np.int64), *(t[t[:, -1] >= floor] for t in tables)])
        rows = rows[np.lexsort([*rows[:, -2::-1].T, -rows[:, -1]])]
        return cls(rows[:, :-1], rows[:, -1], word_counts)

    def __getitem__(self, chosen: NDArray | slice) -> Candidates:
        return Candidates(self.grams[chosen], self.counts[chosen], self.word_counts)

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def peak_bytes(self) -> int:
        return _A_WORD * self.grams.size

    @cached_property
    def lengths(self) -> Offsets:
        return np.asarray(np.count_nonzero(self.grams != END, axis=1))

    @cached_property
    def ends(self) -> Offsets:
        """The first and last word of each gram."""
        return np.column_stack([self.grams[:, 0], self.grams[np.arange(len(self)), self.lengths - 1]])

    @cached_property
    def shortened(self) -> Offsets:
        """Each gram without its last word."""
        return np.where(np.arange(self.grams.shape[1]) < self.lengths[:, None] - 1, self.grams, END)

    @cached_property
    def trie(self) -> Trie:
        return Trie(len(self.word_counts), self.grams, np.arange(len(self)), UNKNOWN)

    @cached_property
    def importance(self) -> Scores:
        """A gram's count over that of its rarest word, which is the one with the highest id."""
        return np.asarray(self.counts / self.word_counts[self.grams.max(axis=1)])

    @cached_property
    def association(self) -> Scores:
        """`information`, normalised: 0 for parts that meet by chance, and 1 for parts that never stand apart."""
        return np.asarray(self.information / np.maximum(-portable_log(self.counts / self.word_counts.sum()), 1e-9))

    @cached_property
    def information(self) -> Scores:
        """Pointwise mutual information of the two halves, at the gram's weakest joint."""
        total = self.word_counts.sum()

        def share(parts: Offsets) -> Scores:
            found = self.trie.find(parts)
            counts = self.word_counts[parts[:, 0]]
            counts[found >= 0] = self.counts[found[found >= 0]]
            return np.asarray(counts / total)

        chance = np.zeros(len(self))
        for joint in range(1, self.grams.shape[1]):
            has = self.lengths > joint
            chance[has] = np.maximum(chance[has], share(self.grams[has, :joint]) * share(self.grams[has, joint:]))
        return np.asarray(portable_log(self.counts / total / chance))
