"""The loop over epochs that every trainer shares: losses, divergence and checkpoints."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import padded
from gramvec.kernels.random import draw, fraction
from gramvec.progress import log, progress
from gramvec.room import fit, require_disk
from gramvec.training import checkpoint

# Sound runs stay below 10. Weights can explode and yet stay finite, so a check for NaN is not enough.
_LARGEST_WEIGHT = 30
# Short epochs share a checkpoint, so that saving takes about 1% of the time, but no more than these seconds pass.
_CHECKPOINT_SECONDS = 30.0
_CHECKPOINT_BYTES_A_SECOND = 5e6
_A_TOKEN = 300  # bytes for its spelling, counts and tables


class State(NamedTuple):
    matrix: np.ndarray  # all that training changes
    weights: np.ndarray  # the part of it that is watched
    unit: float = 1  # the weight that a 1 in it stands for


@kernel
def fill_uniform(rows: np.ndarray, ids: np.ndarray, dim: int, key: np.uint64, reach: float) -> None:
    """Start rows between -reach and reach, by the id that each stands for."""
    for row in range(len(rows)):
        for k in range(dim):
            rows[row, k] = (2 * fraction(draw(key, ids[row] * dim + k)) - 1) * reach


def room_for_training(out: Path, job: Job, rows: int, dim: int, other: float = 0, a_thread: float = 0) -> Job:
    """For two matrices, and then the result. On disk, a checkpoint stands beside the one before it."""
    work, matrix = f"training {rows:,} vectors", 4 * rows * padded(dim)
    resumed = job.checkpoint.stat().st_size if job.checkpoint and job.checkpoint.is_file() else 0
    require_disk(out, work, 4 * matrix - resumed)
    needed = 3 * matrix + _A_TOKEN * rows + other
    return replace(job, threads=fit(job, work, needed, a_thread, "lower dim or max_vocabulary").threads)


def run_epochs(
    job: Job,
    state: State,
    epochs: int,
    train: Callable[[int], Iterator[tuple[float, float, int]]],
    work: int,
    unit: str,
) -> list[float]:
    """Run or resume `train`, which yields (share of the epoch done, sum of losses, examples), and give the mean losses.

    `work` is the size of an epoch, for the progress bar.
    """
    losses = checkpoint.resume(job, state.matrix)
    interval = min(state.matrix.nbytes / _CHECKPOINT_BYTES_A_SECOND, _CHECKPOINT_SECONDS)
    due = time.monotonic() + interval
    if losses:
        log.info("Going on after epoch %d", len(losses))
    with progress("Training", epochs * work, unit) as bar:
        bar.update(len(losses) * work)
        for epoch in range(len(losses), epochs):
            total, examples = 0.0, 0
            for done, loss, count in train(epoch):
                total, examples = total + loss, examples + count
                if not math.isfinite(total):
                    break
                bar.set_postfix_str(f"epoch {epoch + 1}/{epochs}, loss {total / max(examples, 1):.4f}", refresh=False)
                bar.update(int((epoch + done) * work) - bar.n)
            losses.append(round(total / max(examples, 1), 6))
            _check(losses, _largest_weight(state) if epoch + 1 == epochs or epoch & (epoch + 1) == 0 else 0)
            log.debug("Epoch %d of %d: loss %.6f", epoch + 1, epochs, losses[-1])
            if job.checkpoint and epoch + 1 < epochs and time.monotonic() >= due:
                checkpoint.save(job, state.matrix, losses)
                due = time.monotonic() + interval
    measured = _measured(losses)
    log.info("Trained for %d epochs; the loss went from %.4f to %.4f", epochs, measured[0], measured[-1])
    return losses


def _measured(losses: list[float]) -> list[float]:
    """Of a tiny text, subsampling can leave an epoch no example, and so a loss of 0."""
    return [loss for loss in losses if loss] or [0.0]


def _largest_weight(state: State) -> float:
    return state.unit * max(-float(state.weights.min()), float(state.weights.max()))


def _check(losses: list[float], largest_weight: float) -> None:
    if not (largest_weight < _LARGEST_WEIGHT and losses[-1] <= 2 * _measured(losses)[0] + 1):  # NaN fails both
        raise GramvecError(f"training diverged in epoch {len(losses)} (loss {losses[-1]:.4g}); lower the rate")
