"""A trainer's state in one file: a line of JSON, its matrix, then a checksum of both."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from zlib_ng import zlib_ng

from gramvec.files import atomic
from gramvec.job import Job
from gramvec.progress import log

_CHECKSUM_BYTES = 4


def save(job: Job, state: np.ndarray, losses: list[float]) -> None:
    assert job.checkpoint
    header = {"digest": job.digest, "losses": losses}
    parts = [memoryview(json.dumps(header).encode() + b"\n"), state.data]
    with atomic(job.checkpoint) as partial, partial.open("wb") as file:
        file.writelines([*parts, _checksum(parts)])


def _checksum(parts: Iterable[memoryview]) -> bytes:
    checksum = 0
    for part in parts:
        checksum = zlib_ng.crc32(part, checksum)
    return checksum.to_bytes(_CHECKSUM_BYTES, "little")


def _is_sound(path: Path) -> bool:
    if path.stat().st_size <= _CHECKSUM_BYTES:
        return False
    saved = np.memmap(path, np.uint8, "r").data
    return _checksum([saved[:-_CHECKSUM_BYTES]]) == saved[-_CHECKSUM_BYTES:]


def resume(job: Job, state: np.ndarray) -> list[float]:
    """Fill `state` and give the finished epochs' losses, if a sound checkpoint of this very step is there."""
    if not (job.checkpoint and job.checkpoint.is_file()):
        return []
    if not _is_sound(job.checkpoint):
        log.warning("%s is damaged, so training starts again", job.checkpoint)
        return []
    with job.checkpoint.open("rb") as file:
        header = json.loads(line := file.readline())
    size = len(line) + state.nbytes + _CHECKSUM_BYTES
    if job.checkpoint.stat().st_size != size or header["digest"] != job.digest:
        return []
    state[:] = np.memmap(job.checkpoint, state.dtype, "r", len(line), state.shape)
    return list(header["losses"])
