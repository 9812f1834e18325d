"""What each model and each rule cost: time from Snakemake's benchmark files, and memory from the jobs' logs."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gramvec.report.cells import Record

# Snakemake first samples a job's memory as it starts, so its figure for a short job is far too low.
_MEMORY_LINE = re.compile(r"Used (\d+) MiB")


class JobFiles(NamedTuple):
    rule: str
    benchmark: str | Path
    logs: Sequence[str | Path]
    models: Collection[str] = ()  # that need this job


class Cost(NamedTuple):
    rule: str
    models: Collection[str]
    seconds: float
    memory: int | None  # MiB


def read_costs(jobs: Sequence[JobFiles]) -> list[Cost]:
    """Jobs that have left no timing are left out."""
    costs = []
    for job in jobs:
        if runs := list(csv.DictReader(_text(job.benchmark).splitlines(), delimiter="\t")):
            memory = max(map(int, _MEMORY_LINE.findall("".join(map(_text, job.logs)))), default=None)
            costs.append(Cost(job.rule, job.models, float(runs[-1]["s"]), memory))
    return costs


def cost_of_model(costs: Sequence[Cost], name: str) -> Record | None:
    needed = [cost for cost in costs if name in cost.models]
    own = sum(cost.seconds for cost in needed if len(cost.models) == 1)
    return _total(needed) | {"own": own} if needed else None


def costs_by_rule(costs: Sequence[Cost]) -> list[Record]:
    """The slowest first."""
    by_rule = defaultdict(list)
    for cost in costs:
        by_rule[cost.rule].append(cost)
    totals = [{"step": rule.replace("_", " ").capitalize(), **_total(some)} for rule, some in by_rule.items()]
    return sorted(totals, key=lambda total: -total["seconds"])


def _total(costs: Sequence[Cost]) -> Record:
    return {
        "jobs": len(costs),
        "seconds": sum(cost.seconds for cost in costs),
        "longest": max(cost.seconds for cost in costs),
        "memory": max((cost.memory for cost in costs if cost.memory is not None), default=None),
    }


def _text(path: str | Path) -> str:
    return Path(path).read_text(encoding="utf-8", errors="replace") if Path(path).is_file() else ""
