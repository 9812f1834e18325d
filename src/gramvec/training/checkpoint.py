"""A trainer's state in one file: a line of JSON, then its matrices.

They have equal numbers of rows, and stand side by side. So a run on other threads may part the columns otherwise.
"""

import json
from itertools import accumulate

import numpy as np

from gramvec.files import atomic
from gramvec.job import Job
from gramvec.kernels.lanes import Floats


def save(job: Job, state: list[Floats], losses: list[float]) -> None:
    assert job.checkpoint
    header = {"digest": job.digest, "losses": losses, "widths": [matrix.shape[1] for matrix in state]}
    with atomic(job.checkpoint) as partial, partial.open("wb") as file:
        file.writelines([json.dumps(header).encode() + b"\n", *(matrix.data for matrix in state)])


def resume(job: Job, state: list[Floats]) -> list[float]:
    """Fill `state` and give the finished epochs' losses, if a whole checkpoint of this very step is there."""
    if not (job.checkpoint and job.checkpoint.is_file()):
        return []
    with job.checkpoint.open("rb") as file:
        line, size = file.readline(), sum(matrix.nbytes for matrix in state)
    if job.checkpoint.stat().st_size != len(line) + size or (header := json.loads(line))["digest"] != job.digest:
        return []
    numbers, rows = np.memmap(job.checkpoint, np.float32, "r", len(line)), len(state[0])
    for first, width in zip(accumulate(header["widths"], initial=0), header["widths"], strict=False):
        saved = numbers[rows * first : rows * (first + width)].reshape(rows, width)
        for matrix in state:
            low, high = max(first, 0), min(first + width, matrix.shape[1])
            if low < high:
                matrix[:, low:high] = saved[:, low - first : high - first]
            first -= matrix.shape[1]  # counted from the next matrix's first column
    return list(header["losses"])
