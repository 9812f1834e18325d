"""The loop over epochs that every trainer shares: losses, divergence and checkpoints."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats
from gramvec.kernels.random import draw, fraction
from gramvec.progress import log, progress

# Sound runs stay below 10. Weights can explode and yet stay finite, so a check for NaN is not enough.
_LARGEST_WEIGHT = 30
_CHECKPOINT_SHARE = 0.03  # of the running time; binds only where an epoch is over almost as soon as it is saved


@kernel
def fill_uniform(rows: Floats, ids: np.ndarray, first: int, dim: int, key: np.uint64, reach: float) -> None:
    """Start rows between -reach and reach, by the id that each stands for. They hold the columns from `first` on."""
    for row in range(len(rows)):
        for k in range(min(rows.shape[1], dim - first)):
            rows[row, k] = (2 * fraction(draw(key, ids[row] * dim + first + k)) - 1) * reach


def run_epochs(
    job: Job,
    state: list[Floats],
    weights: list[Floats],
    epochs: int,
    train: Callable[[int], Iterator[tuple[float, float, int]]],
    work: int,
    unit: str,
) -> list[float]:
    """Run or resume `train`, which yields (share of the epoch done, sum of losses, examples), and give the mean losses.

    `state` is all that training changes, in small parts that do not depend on the threads; `weights` are watched.
    `work` is the size of an epoch, for the progress bar.
    """
    losses, saved, cost = _resume(job, state), time.monotonic(), 0.0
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
            _check(losses, weights if epoch + 1 == epochs or epoch & (epoch + 1) == 0 else [])
            log.debug("Epoch %d of %d: loss %.6f", epoch + 1, epochs, losses[-1])
            if job.checkpoint and epoch + 1 < epochs and (time.monotonic() - saved) * _CHECKPOINT_SHARE >= cost:
                began = time.monotonic()
                _save(job, state, losses)
                saved, cost = time.monotonic(), time.monotonic() - began
    log.info("Trained for %d epochs; the loss went from %.4f to %.4f", epochs, losses[0], losses[-1])
    return losses


def _check(losses: list[float], weights: list[Floats]) -> None:
    bounded = all(part.min() > -_LARGEST_WEIGHT and part.max() < _LARGEST_WEIGHT for part in weights)
    if not (bounded and losses[-1] <= 2 * losses[0] + 1):  # NaN fails both
        raise GramvecError(f"training diverged in epoch {len(losses)} (loss {losses[-1]:.4g}); lower the rate")


def _save(job: Job, state: list[Floats], losses: list[float]) -> None:
    assert job.checkpoint
    with atomic(job.checkpoint) as partial, partial.open("wb") as file:
        parts: list[Any] = [job.digest, losses, *state]
        for part in parts:
            np.save(file, part)


def _resume(job: Job, state: list[Floats]) -> list[float]:
    if not (job.checkpoint and job.checkpoint.is_file()):
        return []
    with job.checkpoint.open("rb") as file:
        if np.load(file) != job.digest:
            return []
        losses: list[float] = np.load(file).tolist()
        for array in state:
            array[...] = np.load(file)
    log.info("Going on after epoch %d", len(losses))
    return losses
