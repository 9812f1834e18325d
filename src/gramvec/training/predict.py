"""CBOW and skip-gram with negative sampling, trained jointly with pairs of related words."""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids, Stream
from gramvec.errors import GramvecError
from gramvec.grams.tokenize import Piece, Tokenizer
from gramvec.job import Job
from gramvec.kernels.alias import AliasTable, alias_table
from gramvec.kernels.lanes import Floats, aligned_zeros, padded
from gramvec.kernels.random import permutation, random_key
from gramvec.kernels.threads import together
from gramvec.kernels.tickets import APART
from gramvec.settings import Model
from gramvec.training.epochs import fill_uniform, run_epochs
from gramvec.training.rounds import CBOW, SKIPGRAM, SPAN, Plan, Planner
from gramvec.training.rounds_kernel import new_desk, run_rounds
from gramvec.training.sizing import require_memory

_CHUNK = 1 << 19  # positions that are planned at once and trained at one rate
_PIECES_A_CHUNK = 32
_LAST_RATE = 1e-4  # of the first


@dataclass(frozen=True)
class PairSource:
    name: str
    pairs: Ids
    chances: AliasTable
    rate: float
    share: float  # pair examples for each text example


def keep_chances(uses: NDArray[np.int64], sample: float) -> NDArray[np.float64]:
    """word2vec's subsampling of common words."""
    ratio = sample * uses.sum() / np.maximum(uses, 1)
    return np.minimum(1, np.sqrt(ratio) + ratio) if sample else np.ones(len(uses))


def _round_tasks(examples: NDArray[np.float64]) -> int:
    """As many tasks as leave most rows unshared, and a small corpus many rounds. Threads have no say in it."""
    total = math.fsum(examples)
    effective_vocabulary = total * total / math.fsum(examples * examples)
    return int(max(1, min(int(os.environ.get("TASKS", 16)), 2 * effective_vocabulary / SPAN, total / (100 * SPAN))))


class _Trainer:
    def __init__(self, lattice: Stream, model: Model, sources: Sequence[PairSource], job: Job) -> None:
        assert model.sample is not None
        self._model, self._sources, self._threads = model, sources, job.threads
        uses = lattice.array("uses")
        keep, self._width, self._size = keep_chances(uses, model.sample), padded(model.dim), len(uses)
        self._tokenizer = Tokenizer.of(lattice, keep)
        self._pieces = self._tokenizer.pieces(max(256, min(_CHUNK, len(lattice.ids) // 8) // _PIECES_A_CHUNK))
        self._chunks = max(min(8, len(self._pieces)), len(lattice.ids) // _CHUNK)
        root = np.sqrt(uses)
        noise = alias_table(root * np.sqrt(root))  # count ** 0.75
        objective, window = CBOW if model.method == "cbow" else SKIPGRAM, model.effective_window
        self._planner = Planner(noise, objective, window, model.negatives, _round_tasks(uses * keep))
        require_memory(job, self._size, 2 * self._width + model.dim)
        self._weights = aligned_zeros(self._planner.rows * self._width)
        self.state = self._weights[: 2 * self._size * self._width]
        self.inputs, self.outputs = self.state.reshape(2, self._size, self._width)
        fill_uniform(self.inputs, np.arange(self._size), model.dim, random_key(model.seed, "start"), 1 / model.dim)
        self._desks = [new_desk(self._width, window, self._planner.slots) for _ in range(job.threads)]

    def _plan(self, epoch: int, chunk: int, pieces: list[Piece]) -> list[tuple[Plan, float]]:
        """A chunk's text, then its share of each source. The text's draws do not depend on the sources."""
        model = self._model
        assert model.rate
        tokens = self._tokenizer.tokens(pieces, random_key(model.seed, "tokenize", epoch))
        plans = [(self._planner.text(tokens, random_key(model.seed, "text", epoch, chunk)), model.rate)]
        for source in self._sources:
            count = round(source.share * np.count_nonzero(tokens >= 0))
            key, outputs = random_key(model.seed, source.name, epoch, chunk), model.pair_scoring == "output"
            plans.append((self._planner.pairs(source.pairs, source.chances, count, outputs, key), source.rate))
        return plans

    def _run(self, pool: ThreadPoolExecutor, plan: Plan, rate: float) -> tuple[float, int]:
        counters, sums = np.zeros(2 * APART, np.int64), np.zeros((len(plan.rows), 2))

        def work(thread: int) -> None:
            run_rounds(plan, self._weights, self._width, rate, counters, self._desks[thread], sums)

        together(pool, work, min(self._threads, plan.round_tasks))
        return math.fsum(sums[:, 0].tolist()), int(sums[:, 1].sum())

    def epoch(self, pool: ThreadPoolExecutor, epoch: int) -> Iterator[tuple[float, float, int]]:
        """Pieces come in a fresh order and are tokenized afresh. The loss is the text's alone."""
        assert self._model.epochs
        order = np.array_split(
            permutation(random_key(self._model.seed, "pieces", epoch), len(self._pieces)), self._chunks
        )

        def plan(chunk: int) -> list[tuple[Plan, float]]:
            return self._plan(epoch, chunk, [self._pieces[piece] for piece in order[chunk]])

        for first in range(0, self._chunks, self._threads):
            batch = range(first, min(first + self._threads, self._chunks))
            for chunk, plans in zip(batch, list(pool.map(plan, batch)), strict=True):
                left = max(_LAST_RATE, 1 - (epoch + (chunk + 0.5) / self._chunks) / self._model.epochs)
                (loss, examples), *_ = [self._run(pool, plan, rate * left) for plan, rate in plans]
                yield (chunk + 1) / self._chunks, loss, examples


def fit_predictive(
    lattice: Stream, model: Model, sources: Sequence[PairSource], job: Job
) -> tuple[Floats, Floats, list[float]]:
    """The input and the output vectors, and each epoch's mean loss for a target with its noise words."""
    assert model.epochs
    trainer, words = _Trainer(lattice, model, sources, job), lattice.facts["words"]
    with ThreadPoolExecutor(job.threads) as pool:
        losses = run_epochs(
            job, [trainer.state], model.epochs, lambda epoch: trainer.epoch(pool, epoch), words, "words"
        )
    if not any(losses):
        raise GramvecError("no two known words share a window; check `unit`, `min_count` and `sample`")
    return trainer.inputs[:, : model.dim], trainer.outputs[:, : model.dim], losses
