"""GloVe: vectors whose products fit the logarithms of co-occurrence counts."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gramvec.corpus.positions import Offsets
from gramvec.corpus.signals import Signals
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.lanes import LANES, Floats, aligned_zeros
from gramvec.kernels.random import permutation, random_key
from gramvec.kernels.threads import Team
from gramvec.kernels.tickets import APART
from gramvec.settings import Model
from gramvec.training.continuing.start import Seeds, seeded
from gramvec.training.epochs import State, fill_uniform, room_for_training, run_epochs
from gramvec.training.glove.glove_kernel import SCRATCH, Glove, train_diagonals
from gramvec.training.glove.glove_rows import EXTRAS, row_type
from gramvec.training.glove.tiles import RECORD, Tiles
from gramvec.training.result import save_vectors
from gramvec.training.sizing import Defaults, with_defaults

_DEFAULTS: Defaults = {"rate": 0.1, "epochs": (100, 50, 25, 25, 25, 25), "x_max": (10, 10, 10, 10, 30, 100)}
_SEED_LENGTH = 1.5  # of word and context vectors that come from a start
_RECORDS_A_CALL = 1 << 25  # Ctrl-C and the progress bar get their turn between calls


def train_glove(
    out: Path, job: Job, *, signals: Path, bands: list[Path], model: Model, start: Path | None = None
) -> None:
    """Stage: GloVe vectors, each the sum of a token's word and context vector."""
    text, tiles = Signals(signals), Tiles(bands)
    model = with_defaults(model, text.summary.words, _DEFAULTS)
    model, seeds = seeded(model, start, text.tokens)
    job = room_for_training(out, job, tiles.size, model.dim + EXTRAS)
    matrix, losses = fit_glove(tiles, model, job, seeds)
    save_vectors(out, text, matrix, tiles.seen, model, losses)


def fit_glove(tiles: Tiles, model: Model, job: Job, seeds: Seeds | None = None) -> tuple[Floats, list[float]]:
    """The vectors, and each epoch's mean of ½·f(X)·error²."""
    assert model.epochs and model.rate and model.x_max
    records = int(tiles.counts.sum())
    if not records:
        raise GramvecError("no two known words share a window; check `unit` and `min_count`")
    stripes = tiles.stripes
    stripe_rows = -(-tiles.size // stripes)
    row = row_type(model.dim)
    width = row.itemsize // 4
    ids = np.arange(2 * stripes * stripe_rows).reshape(2, stripe_rows, stripes).swapaxes(1, 2).ravel()
    weights = aligned_zeros(len(ids) * width).reshape(-1, width)
    rows = weights.ravel().view(row)
    fill_uniform(weights, ids, model.dim, random_key(model.seed, "start"), 0.5 / model.dim)
    if seeds:
        for side in weights.reshape(2, stripes, stripe_rows, width):
            side[seeds.ids % stripes, seeds.ids // stripes, : model.dim] = seeds.directions * _SEED_LENGTH
    rows["extras"][:, 1:] = 1  # AdaGrad's sums
    rate, x_max, shift = np.array([model.rate, model.x_max, model.target == "log1p"], np.float32)
    glove = Glove(rows, model.dim, rate, x_max, shift)
    addresses = tiles.addresses()

    def train_some(diagonals: Offsets) -> tuple[float, int]:
        counters = np.zeros((2 * stripes + 1) * APART, np.int64)
        losses = np.zeros(len(diagonals) * stripes)
        scratches = [(aligned_zeros(SCRATCH), np.zeros(LANES, RECORD)) for _ in range(job.threads)]
        team.each(
            lambda own: train_diagonals(glove, addresses, tiles.counts, diagonals, counters, *own, losses), scratches
        )
        across = np.arange(stripes)
        return math.fsum(losses), int(tiles.counts[across, (across + diagonals[:, None]) % stripes].sum())

    def train(epoch: int) -> Iterator[tuple[float, float, int]]:
        order = permutation(random_key(model.seed, "diagonals", epoch), stripes)
        calls = np.array_split(order, min(stripes, 1 + records // _RECORDS_A_CALL))
        return ((call / len(calls), *train_some(diagonals)) for call, diagonals in enumerate(calls, 1))

    with Team(job.threads) as team:
        losses = run_epochs(job, State(weights, weights[:, : model.dim]), model.epochs, train, records, "records")
    words, contexts = weights.reshape(2, stripes, stripe_rows, width)[..., : model.dim].swapaxes(1, 2)
    return np.add(words, contexts, order="C").reshape(-1, model.dim)[: tiles.size], losses
