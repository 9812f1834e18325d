"""What a stage may use of the machine. Nothing here may change a result."""

import os
from dataclasses import dataclass, field
from pathlib import Path


def available_threads() -> int:
    """The CPUs that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def available_memory() -> int:
    """Three quarters of the bytes that this process may use."""
    import psutil

    return int(psutil.virtual_memory().total) * 3 // 4


@dataclass(frozen=True)
class Job:
    threads: int = field(default_factory=available_threads)
    memory: int = field(default_factory=available_memory)  # bytes of anonymous memory
    checkpoint: Path | None = None  # where a long stage keeps its state across a kill
    digest: str = ""  # of the stage's code, settings and inputs; a checkpoint must match it
