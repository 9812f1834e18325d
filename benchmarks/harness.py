"""Timing and reporting that all benchmarks share."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from llvmlite.binding import get_host_cpu_name

from gramvec.room import MIB, watching_memory

RESULTS = Path("results/benchmarks")
THREADS = 2
GRAMVEC = Path(sys.executable).with_name("gramvec")


def located(variable: str) -> Path:
    return Path(os.environ.get(variable) or sys.exit(f"Set {variable}; see docs/performance.md."))


def processor() -> str:
    """As LLVM names it, such as znver4."""
    return get_host_cpu_name()


def data_folder() -> Path:
    return located("GRAMVEC_DATA")


@contextmanager
def scratch() -> Iterator[Path]:
    """On the checkout's disk, since the system's temporary folder may be in memory."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=RESULTS) as folder:
        yield Path(folder).absolute()


@dataclass
class Timing:
    seconds: float
    peak_mib: float  # anonymous memory that the work added, child processes included
    value: Any = None

    def __add__(self, other: Timing) -> Timing:
        return Timing(self.seconds + other.seconds, max(self.peak_mib, other.peak_mib), other.value)

    def scaled(self, factor: float) -> Timing:
        """The time for `factor` times the work, where a slow peer was given a slice."""
        return Timing(self.seconds * factor, self.peak_mib, self.value)


def timed(work: Callable[[], Any]) -> Timing:
    """Wall time and peak memory of a call."""
    with watching_memory(0.1) as usage:
        began = time.perf_counter()
        value = work()
        seconds = time.perf_counter() - began
    return Timing(seconds, (usage.peak - usage.start) / MIB, value)


def timed_command(*command: Any, **options: Any) -> Timing:
    """Wall time and peak memory of a program, start-up included."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    timing = timed(lambda: subprocess.run([str(word) for word in command], **options))
    if timing.value.returncode:
        sys.exit(f"{command} failed:\n{timing.value.stderr.decode()[-3000:]}")
    return timing


def quickest(measure: Callable[[], Timing], within: float = 5) -> Timing:
    """The best of up to three timings, as many as fit in some seconds."""
    timings = [measure()]
    while len(timings) < 3 and timings[-1].seconds * len(timings) < within:
        timings.append(measure())
    return min(timings, key=lambda timing: timing.seconds)


def write_rows(topic: str, rows: list[dict[str, Any]], shown: list[dict[str, Any]] | None = None) -> None:
    """Keep results in results/benchmarks/<topic>.csv, and print them or those that are new."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    with (RESULTS / f"{topic}.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    show_rows(rows if shown is None else shown)


def show_rows(rows: list[dict[str, Any]]) -> None:
    for row in rows:
        print(", ".join(f"{name}: {value}" for name, value in row.items() if value not in (None, "")), flush=True)
