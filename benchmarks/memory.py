"""Does each stage keep within the least memory that it accepts? Repeats the jobs of a study so, in a new process."""

import argparse
import json
import multiprocessing
import re
import subprocess
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from benchmarks.harness import GRAMVEC, THREADS, data_folder, scratch, write_rows
from gramvec.files import remove
from gramvec.job import Job
from gramvec.pipeline.stage import call_stage
from gramvec.room import MIB, RESERVED, TooLittleMemoryError, watching_memory
from gramvec.workflow.jobs import typed

# Every stage that follows a local corpus. More epochs would need no more memory.
STUDY = {
    "name": "memory",
    "models": {"english": {"knowledge": ["english"], "epochs": 1}},
    "gram": {
        "dims": [300],
        "model": {"epochs": 2},
        "sentiment_seeds": 2,
        "appendix": {"model": {"epochs": 1}, "dims": [50]},
    },
    "salience": {"model": {"epochs": 1}, "dims": [200], "rates": [0.01]},
}


class Call(NamedTuple):
    """As a job's log records it."""

    stage: str
    out: str
    arguments: str


def attempt(call: Call, memory: int) -> tuple[int, int]:
    """The peak and 0, or 0 and the memory that the stage asks for."""
    stage = resolve_name(call.stage)
    remove(again := Path("again"))
    try:
        with watching_memory(0.01) as usage:
            call_stage(
                stage, again / Path(call.out).name, Job(THREADS, memory), typed(stage, json.loads(call.arguments))
            )
    except TooLittleMemoryError as error:
        return 0, error.needed
    return usage.peak, 0


def least_and_peak(call: Call, pool: ProcessPoolExecutor) -> tuple[int, int]:
    peak, needed = 0, RESERVED
    while not peak:
        peak, needed = pool.submit(attempt, call, memory := needed).result()
    return memory, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=data_folder() / "corpora/simplewiki-2017")
    study = STUDY | {"corpus": str(parser.parse_args().corpus.resolve()), "data": str(data_folder())}
    rows, spawn = [], multiprocessing.get_context("spawn")
    with scratch() as folder, chdir(folder), ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        Path("study.json").write_text(json.dumps(study))
        subprocess.run([GRAMVEC, "run", "--notemp", "--configfile", "study.json"], check=True)
        logs = "".join(log.read_text(encoding="utf-8") for log in sorted(Path("results").rglob("*.log")))
        for call in map(Call._make, re.findall(r"Calling (gramvec\S+) for (\S+) with (.*)", logs)):
            least, peak = least_and_peak(call, pool)
            rows.append(
                {
                    "stage": call.stage,
                    "least_mib": least // MIB,
                    "peak_mib": peak // MIB,
                    "share": round(peak / least, 2),
                }
            )
            print(rows[-1], flush=True)
    fullest = {row["stage"]: row for row in sorted(rows, key=lambda row: row["share"])}
    write_rows("memory", sorted(fullest.values(), key=lambda row: -row["share"]))


if __name__ == "__main__":
    main()
