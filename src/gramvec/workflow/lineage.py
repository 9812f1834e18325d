"""The jobs behind a file, found by following the rules' inputs. The report adds up their costs."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any


def jobs_behind(rules: Iterable[Any], files: Iterable[str], models: Mapping[str, str]) -> list[dict[str, Any]]:
    """Each timed job that led to the files, with those of the models, given by name and file, that need it.

    Snakemake's own graph will not do: on a cluster, a job's process knows only that job.
    """
    rules = list(rules)
    behind: dict[str, set[Path]] = {}
    jobs: dict[Path, dict[str, Any]] = {}

    def timings_behind(file: str) -> set[Path]:
        if file not in behind:
            behind[file] = set()
            for rule in (rule for rule in rules if rule.benchmark and rule.is_producer(file)):
                wildcards = rule.get_wildcards(file)
                if (timing := Path(rule.expand_benchmark(wildcards))).exists():  # of two rules, the one that ran
                    logs = list(map(str, rule.expand_log(wildcards)))
                    jobs[timing] = {"rule": rule.name, "benchmark": str(timing), "logs": logs, "models": []}
                    inputs = rule.expand_input(wildcards)[0]
                    behind[file] = {timing}.union(*(timings_behind(str(needed)) for needed in inputs))
                    break
        return behind[file]

    for file in files:
        timings_behind(str(file))
    for name, file in models.items():
        for timing in timings_behind(str(file)):
            if not jobs[timing]["rule"].startswith("download"):  # the network's time is not the model's
                jobs[timing]["models"].append(name)
    return list(jobs.values())
