"""Whether a stage has room in memory and on disk. One that has not says so before its work, with what it needs."""

import math
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from gramvec.errors import GramvecError
from gramvec.job import Job

MIB = 2**20
RESERVED = 256 * MIB  # the interpreter, its libraries and the compiler


class TooLittleMemoryError(GramvecError):
    """More memory would do. Whoever gave the stage only a share may try again with all."""

    def __init__(self, message: str, needed: int = 0) -> None:
        super().__init__(message)
        self.needed = needed


def fit(job: Job, work: str, fixed: float = 0, a_thread: float = 0, advice: str = "") -> Job:
    """The job with as many of its threads as have room, and with the memory that they leave."""
    spare = job.memory - RESERVED - int(fixed)
    if spare < a_thread:
        needed = RESERVED + int(fixed) + math.ceil(a_thread)
        raise TooLittleMemoryError(
            f"{work} needs {amount(needed)} of memory, but has {amount(job.memory, math.floor)}; "
            f"raise memory{advice and ', or '}{advice}",
            needed,
        )
    threads = min(job.threads, int(spare // a_thread)) if a_thread else job.threads
    return replace(job, threads=threads, memory=spare - int(threads * a_thread))


def require_disk(out: Path, work: str, needed: float) -> None:
    if needed > (free := shutil.disk_usage(out.parent).free):
        raise GramvecError(
            f"{work} needs about {amount(needed)} of disk, but {amount(free, math.floor)} is free; "
            "free some and repeat the command"
        )


def amount(size: float, rounded: Callable[[float], int] = math.ceil) -> str:
    """Bytes, in a form that the setting `memory` takes."""
    power = 3 if size >= 2**30 else 2 if size >= MIB else 1
    return f"{rounded(10 * size / 1024**power) / 10} {' KMG'[power]}iB"


@dataclass
class Usage:
    """Bytes of anonymous memory in this process and its children."""

    start: int
    peak: int


@contextmanager
def watching_memory(interval: float = 0.05) -> Iterator[Usage]:
    import psutil

    def used() -> int:
        total = 0
        for process in members:
            with suppress(psutil.Error):
                memory = process.memory_info()
                total += memory.rss - getattr(memory, "shared", 0)
        return total

    def watch() -> None:
        turn = 0
        while not done.wait(interval):
            if (turn := turn + 1) & (turn - 1) == 0 or turn % 64 == 0:  # seldom, as it reads the whole process table
                members[1:] = members[0].children(recursive=True)
            usage.peak = max(usage.peak, used())

    members, done = [psutil.Process()], threading.Event()
    usage, watcher = Usage(used(), used()), threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield usage
    finally:
        done.set()
        watcher.join()
        usage.peak = max(usage.peak, used())
