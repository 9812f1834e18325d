"""A trainer's state in one file: a line of JSON, its matrices, then a checksum of both.

The matrices have equal numbers of rows, and stand side by side. So a run on other threads may part them otherwise.
"""

import json
import zlib
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

import numpy as np

from gramvec.files import atomic
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.progress import log

_CHECKSUM_BYTES = 4


def save(job: Job, state: list[Floats], losses: list[float]) -> None:
    assert job.checkpoint
    header = {"digest": job.digest, "losses": losses, "widths": [matrix.shape[1] for matrix in state]}
    parts = [memoryview(json.dumps(header).encode() + b"\n"), *(matrix.data for matrix in state)]
    with atomic(job.checkpoint) as partial, partial.open("wb") as file:
        file.writelines([*parts, _checksum(parts)])


def _checksum(parts: Iterable[memoryview]) -> bytes:
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return checksum.to_bytes(_CHECKSUM_BYTES, "little")


def _is_sound(path: Path) -> bool:
    if path.stat().st_size <= _CHECKSUM_BYTES:
        return False
    saved = np.memmap(path, np.uint8, "r").data
    return _checksum([saved[:-_CHECKSUM_BYTES]]) == saved[-_CHECKSUM_BYTES:]


def resume(job: Job, state: list[Floats]) -> list[float]:
    """Fill `state` and give the finished epochs' losses, if a sound checkpoint of this very step is there."""
    if not (job.checkpoint and job.checkpoint.is_file()):
        return []
    if not _is_sound(job.checkpoint):
        log.warning("%s is damaged, so training starts again", job.checkpoint)
        return []
    with job.checkpoint.open("rb") as file:
        header = json.loads(line := file.readline())
    size = len(line) + sum(matrix.nbytes for matrix in state) + _CHECKSUM_BYTES
    if job.checkpoint.stat().st_size != size or header["digest"] != job.digest:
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
