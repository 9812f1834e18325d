"""Time and memory for each stage, from Snakemake's benchmark files."""

import csv
from pathlib import Path

from gramvec.report.cells import Record


def stage_costs(benchmarks: dict[str, list[Path]]) -> list[Record]:
    """The slowest stage first. Jobs without a benchmark file are left out."""
    costs: list[Record] = []
    for stage, files in benchmarks.items():
        if jobs := [job for path in files for job in _last_run(path)]:
            seconds = _measured(jobs, "s")
            costs.append(
                {
                    "stage": stage,
                    "jobs": len(jobs),
                    "seconds": sum(seconds),
                    "longest": max(seconds, default=0),
                    "memory": max(_measured(jobs, "max_rss"), default=None),
                }
            )
    return sorted(costs, key=lambda cost: -cost["seconds"])


def _last_run(path: Path) -> list[Record]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    return list(csv.DictReader(lines, delimiter="\t"))[-1:]


def _measured(jobs: list[Record], column: str) -> list[float]:
    """A job that ends before it is first sampled has `NA` or `-`."""
    return [float(job[column]) for job in jobs if job.get(column) not in (None, "", "NA", "-")]


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest:02} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60:02} min"
