"""Does each stage keep within the least memory that it accepts? Runs every job of a study so, in a new process."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.harness import THREADS, data_folder, scratch, write_rows
from gramvec.job import Job
from gramvec.pipeline.call import Call, execute
from gramvec.pipeline.step import in_dependency_order
from gramvec.room import MIB, RESERVED, TooLittleMemoryError, watching_memory
from gramvec.study.plan import Plan
from gramvec.study.settings import StudySettings
from gramvec.study.study import Study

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


def attempt(call: Call, memory: int) -> tuple[int, int]:
    """The peak and 0, or 0 and the memory that the stage asks for."""
    try:
        with watching_memory(0.01) as usage:
            execute(call, Job(THREADS, memory))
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
    study = Study(StudySettings.of(STUDY | {"corpus": parser.parse_args().corpus, "data": data_folder()}))
    rows, spawn = [], multiprocessing.get_context("spawn")
    with scratch() as folder, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        plan = Plan(study, folder)
        for step in in_dependency_order([plan.report]):
            least, peak = least_and_peak(plan.store.call(step), pool)
            rows.append(
                {
                    "stage": step.stage,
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
