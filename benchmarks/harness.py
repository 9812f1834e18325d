"""Timing and reporting that all benchmarks share."""

import csv
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

RESULTS = Path("results/benchmarks")
THREADS = 2


def data_folder() -> Path:
    return Path(os.environ.get("GRAMVEC_DATA") or sys.exit("Set GRAMVEC_DATA to the folder of real data."))


@dataclass
class Timing:
    seconds: float
    peak_mb: float  # anonymous memory that the work added, child processes included
    value: Any = None

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.seconds + other.seconds, max(self.peak_mb, other.peak_mb))

    def scaled(self, factor: float) -> "Timing":
        """The time for `factor` times the work, where a slow peer was given a slice."""
        return Timing(self.seconds * factor, self.peak_mb, self.value)


def _anonymous_mb() -> float:
    total, this = 0, psutil.Process()
    for process in (this, *this.children(recursive=True)):
        with suppress(psutil.Error):
            memory = process.memory_info()
            total += memory.rss - getattr(memory, "shared", 0)
    return total / 2**20


def timed(work: Callable[[], Any]) -> Timing:
    """Wall time and peak memory of a call."""
    samples, done = [_anonymous_mb()], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            samples.append(_anonymous_mb())

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    began = time.perf_counter()
    value = work()
    seconds = time.perf_counter() - began
    done.set()
    watcher.join()
    return Timing(seconds, max(*samples, _anonymous_mb()) - samples[0], value)


def timed_command(*command: Any, **options: Any) -> Timing:
    """Wall time and peak memory of a program, start-up included."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return timed(lambda: subprocess.run([str(word) for word in command], check=True, **options))


class Report:
    """Prints each comparison, and keeps them in results/benchmarks/<topic>.csv."""

    def __init__(self, topic: str) -> None:
        self.path = RESULTS / f"{topic}.csv"
        self.rows: list[dict[str, Any]] = []

    def add(self, task: str, ours: Timing, peer: str = "", theirs: Timing | None = None, note: str = "") -> None:
        row = {"task": task, "seconds": round(ours.seconds, 3), "peak_mb": round(ours.peak_mb), "peer": peer}
        row["peer_seconds"] = theirs and round(theirs.seconds, 3)
        row["peer_peak_mb"] = theirs and round(theirs.peak_mb)
        row["ratio"] = theirs and round(theirs.seconds / ours.seconds, 1)
        row["note"] = note
        print(", ".join(f"{name}: {value}" for name, value in row.items() if value not in (None, "")), flush=True)
        self.rows.append(row)
        RESULTS.mkdir(parents=True, exist_ok=True)
        with self.path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(row))
            writer.writeheader()
            writer.writerows(self.rows)
