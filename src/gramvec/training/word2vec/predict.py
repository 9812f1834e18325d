"""CBOW and skip-gram with negative sampling, trained jointly with pairs of related words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids
from gramvec.errors import GramvecError
from gramvec.grams.lattice import Lattice
from gramvec.grams.tokenize import Piece, Tokenizer, pieces_of
from gramvec.job import Job
from gramvec.kernels.alias import AliasTable, alias_table
from gramvec.kernels.lanes import LANES, Floats, padded
from gramvec.kernels.random import permutation, random_key
from gramvec.kernels.threads import Team
from gramvec.kernels.tickets import APART
from gramvec.settings import Model
from gramvec.training.continuing.start import Seeds
from gramvec.training.epochs import fill_uniform, run_epochs
from gramvec.training.word2vec.batch_kernel import new_parts, run_batches
from gramvec.training.word2vec.batches import CBOW, SKIPGRAM, SPAN, Plan, Planner

_CHUNK = 1 << 19  # positions that are planned at once and trained at one rate
_PIECES_A_CHUNK = 32
# Of input and output vectors. Longer ones would hide the new text's usage, and shorter ones forget the old.
_SEED_LENGTHS = {"cbow": (5.0, 3.0), "skipgram": (2.5, 1.5)}
_WORK_A_CALL = 1 << 31  # products of two numbers; well under a second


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


def plan_bytes(model: Model, positions: int) -> float:
    """The memory that a thread takes to plan a chunk."""
    assert model.negatives
    pool = model.negatives * (1 if model.method == "cbow" else model.effective_window + 1)
    return min(_CHUNK * 1.2, positions) * (40 + pool) * (2 if model.knowledge else 1)


def _share_columns(dim: int, threads: int) -> list[int]:
    """Each thread's width, in whole lanes. A thread more is taken on only if it narrows the widest share."""
    lanes = padded(dim) // LANES
    threads = -(-lanes // -(-lanes // threads))
    return [LANES * len(part) for part in np.array_split(range(lanes), threads)]


class _Trainer:
    def __init__(self, lattice: Lattice, model: Model, sources: Sequence[PairSource], job: Job) -> None:
        assert model.sample is not None and model.negatives
        self._ids, self._model, self._sources, self._threads = lattice.ids, model, sources, job.threads
        uses = lattice.uses
        self._tokenizer = Tokenizer.of(lattice, keep_chances(uses, model.sample))
        self._pieces = pieces_of(lattice.ids, max(256, min(_CHUNK, len(lattice.ids) // 8) // _PIECES_A_CHUNK))
        self._chunks = max(min(8, len(self._pieces)), len(lattice.ids) // _CHUNK)
        size, root, window = len(uses), np.sqrt(uses), model.effective_window
        noise = alias_table(root * np.sqrt(root))  # count ** 0.75
        self._planner = Planner(noise, CBOW if model.method == "cbow" else SKIPGRAM, window, model.negatives)
        widths = _share_columns(model.dim, job.threads)
        self._parts = new_parts(widths, 2 * size, window, self._planner.pool)
        firsts = self._parts.firsts[:-1]
        self.weights = [part.reshape(2 * size, -1) for part in np.split(self._parts.weights, 2 * size * firsts[1:])]
        for part, first in zip(self.weights, firsts, strict=True):
            fill_uniform(part[:size], np.arange(size), first, model.dim, random_key(model.seed, "start"), 1 / model.dim)

    def start_from(self, seeds: Seeds) -> None:
        """A finished model keeps no output vectors, so those start in the same directions as the inputs."""
        for part, first in zip(self.weights, self._parts.firsts, strict=False):
            columns = seeds.directions[:, first : first + part.shape[1]]
            for side, length in zip(np.split(part, 2), _SEED_LENGTHS[self._model.method], strict=True):
                side[seeds.ids, : columns.shape[1]] = columns * length

    def _plan(self, epoch: int, chunk: int, pieces: list[Piece]) -> list[Plan]:
        """A chunk's text, then its share of each source. The text's draws do not depend on the sources."""
        model, outputs = self._model, self._model.pair_scoring == "output"
        assert model.rate and model.epochs
        left = 1 - (epoch + (chunk + 0.5) / self._chunks) / model.epochs
        stretches = [(first, self._ids[first:last]) for first, last in pieces]
        tokens = self._tokenizer.tokens(stretches, random_key(model.seed, "tokenize", epoch))
        plans = [self._planner.text(tokens, model.rate * left, random_key(model.seed, "text", epoch, chunk))]
        for source in self._sources:
            count = round(source.share * np.count_nonzero(tokens >= 0))
            key = random_key(model.seed, source.name, epoch, chunk)
            plans.append(self._planner.pairs(source.pairs, source.chances, count, outputs, source.rate * left, key))
        return plans

    def _run(self, team: Team, plan: Plan) -> tuple[float, int]:
        """A stretch of batches at a time, so that Ctrl-C gets its turn. Where they are cut changes nothing."""
        self._parts.losses[:], targets = 0, 0
        step = 1 + _WORK_A_CALL // (SPAN * self._model.dim * (plan.pool + plan.reach))
        for first in range(0, len(plan.rows), step):
            some = slice(first, first + step)
            stretch = plan._replace(rows=plan.rows[some], scales=plan.scales[some], windows=plan.windows[some])
            counters = np.zeros(len(self.weights) * APART, np.int64)
            targets += sum(team.each(partial(run_batches, stretch, self._parts, counters), range(len(self.weights))))
        return math.fsum(self._parts.losses.tolist()), targets

    def epoch(self, team: Team, epoch: int) -> Iterator[tuple[float, float, int]]:
        """Pieces come in a fresh order and are tokenized afresh. The loss is the text's alone."""
        order = np.array_split(
            permutation(random_key(self._model.seed, "pieces", epoch), len(self._pieces)), self._chunks
        )

        def plan(chunk: int) -> list[Plan]:
            return self._plan(epoch, chunk, [self._pieces[piece] for piece in order[chunk]])

        for first in range(0, self._chunks, self._threads):
            batch = range(first, min(first + self._threads, self._chunks))
            for chunk, plans in zip(batch, team.each(plan, batch), strict=True):
                (loss, examples), *_ = [self._run(team, plan) for plan in plans]
                yield (chunk + 1) / self._chunks, loss, examples


def fit_predictive(
    lattice: Lattice, model: Model, sources: Sequence[PairSource], job: Job, seeds: Seeds | None = None
) -> tuple[list[Floats], list[Floats], list[float]]:
    """The input and the output vectors, as parts side by side; and each epoch's mean loss for a target."""
    assert model.epochs
    trainer, size = _Trainer(lattice, model, sources, job), len(lattice.counts)
    if seeds:
        trainer.start_from(seeds)
    parts, words = list(trainer.weights), lattice.summary.words
    with Team(job.threads) as team:
        losses = run_epochs(job, parts, parts, model.epochs, partial(trainer.epoch, team), words, "words")
    if not any(losses):
        raise GramvecError("no two known words share a window; check `unit`, `min_count` and `sample`")
    parts[-1] = parts[-1][:, : parts[-1].shape[1] - padded(model.dim) + model.dim]
    return [part[:size] for part in parts], [part[size:] for part in parts], losses
