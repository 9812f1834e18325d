"""CBOW and skip-gram with negative sampling, trained jointly with pairs of related words."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.errors import GramvecError
from gramvec.grams.lattice import Lattice
from gramvec.grams.tokenize import Tokenizer, pieces_of
from gramvec.job import Job
from gramvec.kernels.alias import AliasTable, alias_table
from gramvec.kernels.lanes import Floats
from gramvec.kernels.random import permutation, random_key
from gramvec.kernels.strips import Shorts, in_lines
from gramvec.kernels.threads import Team, in_slices
from gramvec.settings import Model
from gramvec.training.continuing.start import Seeds
from gramvec.training.epochs import State, fill_uniform, run_epochs
from gramvec.training.word2vec.batches import CBOW, SKIPGRAM, SPAN, Batcher, Batches, pool_size, slot_count
from gramvec.training.word2vec.buffers import Buffers
from gramvec.training.word2vec.merging import new_weights
from gramvec.training.word2vec.round_kernel import Plan, new_plan, new_scratch, run_tasks
from gramvec.training.word2vec.rounds import in_rounds
from gramvec.training.word2vec.slots import UNIT

_OBJECTIVES = {"cbow": CBOW, "skipgram": SKIPGRAM}
_CHUNK = 1 << 19  # positions that are planned at once and trained at one rate
_PIECES_A_CHUNK = 32
# Batches in a round. Large rounds let many threads work between meetings, but common words learn once a round.
_LARGEST_ROUND = {"cbow": 192, "skipgram": 96}
# Pairs that are scored against input vectors push the inputs' mean away from where the text needs it. The text must
# bring it back within a chunk, which takes many rounds. Such pairs push their own targets too, so they take more still.
_ROUND_WITH_INPUT_SCORING, _ROUND_OF_INPUT_PAIRS = 8, 2
_FIRST_ROUND = 16  # it doubles with each chunk, since the first steps wait most on one another
_FEWEST_ROUNDS = 600  # in all epochs
# Of input and output vectors. Longer ones would hide the new text's usage, and shorter ones forget the old.
_SEED_LENGTHS = {"cbow": (5.0, 3.0), "skipgram": (2.5, 1.5)}
_LEAST_START = 2  # UNITs; with less, the inputs would start as zeros
# Output vectors start about this long. From zeros, as in word2vec, common words would spend many rounds on growing.
_OUTPUT_LENGTH = 0.3
_ROWS_A_TASK = 8192
_WORK_A_CALL = 1 << 31  # products of two numbers, for each thread; well under a second
_A_SLOT = 16  # bytes in a plan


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


def _pool_of(model: Model) -> int:
    assert model.negatives
    return pool_size(_OBJECTIVES[model.method], model.effective_window, model.negatives)


def _batches_a_round(uses: NDArray[np.int64], model: Model) -> int:
    """The data decide this, never the threads. In a small vocabulary, a large round would repeat every row."""
    assert model.sample is not None and model.epochs
    examples = model.epochs * int((uses * keep_chances(uses, model.sample)).astype(np.int64).sum())
    largest = _ROUND_WITH_INPUT_SCORING if model.pair_scoring == "input" else _LARGEST_ROUND[model.method]
    return max(1, min(largest, examples // _FEWEST_ROUNDS // SPAN, len(uses) // SPAN))


def _most_shared(uses: NDArray[np.int64], model: Model) -> int:
    slots = _batches_a_round(uses, model) * slot_count(model.effective_window, _pool_of(model))
    return min(2 * len(uses) + 1, slots // 2)


def bytes_a_thread(lattice: Lattice, model: Model) -> float:
    """For a chunk's plan, the tallies of making it, and pending steps."""
    batches = min(_CHUNK * 1.2, len(lattice.ids)) / SPAN * (2 if model.knowledge else 1)
    plan = batches * _A_SLOT * (slot_count(model.effective_window, _pool_of(model)) + SPAN)
    return plan + 32 * len(lattice.uses) + (4 + 2 * in_lines(model.dim)) * _most_shared(lattice.uses, model)


class Trainer:
    def __init__(self, lattice: Lattice, model: Model, sources: Sequence[PairSource], threads: int) -> None:
        assert model.sample is not None and model.negatives
        self._ids, self._model, self._sources = lattice.ids, model, sources
        uses, window, width = lattice.uses, model.effective_window, in_lines(model.dim)
        self._tokenizer = Tokenizer.of(lattice, keep_chances(uses, model.sample))
        self._pieces = pieces_of(lattice.ids, max(256, min(_CHUNK, len(lattice.ids) // 8) // _PIECES_A_CHUNK))
        self.chunks = max(min(8, len(self._pieces)), len(lattice.ids) // _CHUNK)
        self._round = _batches_a_round(uses, model)
        root = np.sqrt(uses)
        noise = alias_table(root * np.sqrt(root))  # count ** 0.75
        self._batcher = Batcher(noise, _OBJECTIVES[model.method], window, model.negatives)

        self.weights = new_weights(len(uses), model.dim, threads, _most_shared(uses, model))
        self.scratch = [new_scratch(thread, threads, width, window, _pool_of(model)) for thread in range(threads)]
        self._buffers = [defaultdict[str, Buffers](Buffers) for _ in range(threads)]
        self.matrix = self.weights.numbers.reshape(-1, width)[: 2 * len(uses) + 1]
        self.inputs, self.outputs = np.split(self.matrix[:-1], 2)
        self._fill(self.inputs, "start", max(1 / model.dim / UNIT, _LEAST_START))
        self._fill(self.outputs, "outputs", _OUTPUT_LENGTH * math.sqrt(3 / model.dim) / UNIT)

    def _fill(self, side: Shorts, name: str, reach: float) -> None:
        ids, dim, key = np.arange(len(side)), self._model.dim, random_key(self._model.seed, name)
        self._by_rows(lambda rows: fill_uniform(side[rows], ids[rows], dim, key, reach))

    def _by_rows(self, work: Callable[[slice], object]) -> None:
        in_slices(work, len(self.inputs), _ROWS_A_TASK, len(self.scratch))

    def as_floats(self, side: Shorts) -> Floats:
        floats = np.empty((len(side), self._model.dim), np.float32)
        self._by_rows(lambda rows: np.multiply(side[rows, : self._model.dim], np.float32(UNIT), out=floats[rows]))
        return floats

    def start_from(self, seeds: Seeds) -> None:
        """A finished model keeps no output vectors, so those start in the same directions as the inputs."""
        for side, length in zip((self.inputs, self.outputs), _SEED_LENGTHS[self._model.method], strict=True):
            side[seeds.ids, : self._model.dim] = np.rint(seeds.directions * (length / UNIT))

    def pieces_by_chunk(self, epoch: int) -> list[NDArray[np.int64]]:
        """Each epoch takes the pieces in a fresh order."""
        order = permutation(random_key(self._model.seed, "pieces", epoch), len(self._pieces))
        return np.array_split(order, self.chunks)

    def plans(self, epoch: int, pieces_by_chunk: list[NDArray[np.int64]], chunk: int) -> list[Plan]:
        """A chunk's text, then its share of each source. The text's draws do not depend on the sources.

        The plans last until the same thread plans its next chunk.
        """
        model, against_outputs = self._model, self._model.pair_scoring == "output"
        assert model.rate and model.epochs
        left = 1 - (epoch + (chunk + 0.5) / self.chunks) / model.epochs
        most = self._round if epoch else min(self._round, _FIRST_ROUND << chunk)

        buffers = self._buffers[chunk % len(self._buffers)]

        def plan(name: str, batches: Batches, rate: float) -> Plan:
            size = most if batches.against_outputs else min(most, _ROUND_OF_INPUT_PAIRS)
            rounds = in_rounds(batches, size, rate * left, len(self.matrix), buffers[name])
            return new_plan(batches, rounds, rate * left, random_key(model.seed, name, "rounding", epoch, chunk))

        pieces = [self._pieces[piece] for piece in pieces_by_chunk[chunk]]
        stretches = [(first, self._ids[first:last]) for first, last in pieces]
        tokens = self._tokenizer.tokens(stretches, random_key(model.seed, "tokenize", epoch))
        text = self._batcher.text(tokens, random_key(model.seed, "text", epoch, chunk), buffers["text"])
        plans = [plan("text", text, model.rate)]
        for source in self._sources:
            count = round(source.share * np.count_nonzero(tokens >= 0))
            key = random_key(model.seed, source.name, epoch, chunk)
            pairs = self._batcher.pairs(source.pairs, source.chances, count, against_outputs, key, buffers[source.name])
            plans.append(plan(source.name, pairs, source.rate))
        return plans

    def run(self, team: Team, plans: list[Plan]) -> None:
        """Threads leave the kernel after each stretch of tasks, so that Ctrl-C gets its turn."""
        batch_work = SPAN * self._model.dim * (_pool_of(self._model) + self._model.effective_window)
        stretch = len(self.scratch) * (1 + _WORK_A_CALL // batch_work)
        over = threading.Event()

        def work(thread: int) -> None:
            try:
                for plan in plans:
                    tasks = int(plan.phase_ends[-1])
                    for first in range(0, tasks, stretch):
                        if not over.is_set():
                            run_tasks(plan, min(first + stretch, tasks), self.weights, self.scratch[thread])
            finally:
                over.set()

        team.each(work, range(len(self.scratch)))

    def epoch(self, team: Team, epoch: int) -> Iterator[tuple[float, float, int]]:
        """Each thread plans a chunk, and then all train on those in order. The loss is the text's alone."""
        plans_of = partial(self.plans, epoch, self.pieces_by_chunk(epoch))
        for first in range(0, self.chunks, len(self.scratch)):
            chunks = range(first, min(first + len(self.scratch), self.chunks))
            planned = team.each(plans_of, chunks)
            self.run(team, [plan for plans in planned for plan in plans])
            for chunk, (text, *_) in zip(chunks, planned, strict=True):
                yield (chunk + 1) / self.chunks, math.fsum(text.losses.tolist()), int(text.targets.sum())


def fit_predictive(
    lattice: Lattice,
    model: Model,
    sources: Sequence[PairSource],
    job: Job,
    seeds: Seeds | None = None,
    with_outputs: bool = True,
) -> tuple[Floats, Floats | None, list[float]]:
    """The input vectors, the output vectors, and each epoch's mean loss for a target."""
    assert model.epochs
    trainer = Trainer(lattice, model, sources, job.threads)
    if seeds:
        trainer.start_from(seeds)
    state = State(trainer.matrix, trainer.matrix, UNIT)
    with Team(job.threads) as team:
        losses = run_epochs(job, state, model.epochs, partial(trainer.epoch, team), lattice.summary.words, "words")
    if not any(losses):
        raise GramvecError("no two known words share a window; check `unit`, `min_count` and `sample`")
    return trainer.as_floats(trainer.inputs), trainer.as_floats(trainer.outputs) if with_outputs else None, losses
