"""Running steps in this process, without Snakemake."""

from dataclasses import replace
from pathlib import Path

from gramvec.job import Job
from gramvec.kernels.threads import in_order
from gramvec.pipeline.call import Call, execute
from gramvec.pipeline.step import Step, in_dependency_order
from gramvec.pipeline.store import Store
from gramvec.room import TooLittleMemoryError

_LEAST_MEMORY = 512 << 20  # no step is left with less than this for the sake of running another beside it


def run(step: Step, folder: Path, job: Job) -> Path:
    """Run a step and all that it needs, reusing finished work in `folder`. Returns the step's output."""
    store = Store(folder)
    waiting = {pending.key: pending for pending in in_dependency_order([step], skip=store.has)}
    while waiting:
        ready = [pending for pending in waiting.values() if not any(need.key in waiting for need in pending.needs)]
        alike = [waiting.pop(pending.key) for pending in ready if pending.stage == ready[0].stage]
        workers = min(len(alike), job.threads, job.memory // _LEAST_MEMORY)
        _side_by_side([store.call(pending) for pending in alike], job, workers)
    return store.output(step)


def _side_by_side(calls: list[Call], job: Job, workers: int) -> None:
    """Calls of one stage, such as shards, divide the threads and the memory."""
    if workers <= 1:
        for call in calls:  # on the caller's thread, where Ctrl-C arrives
            execute(call, job)
        return
    share = replace(job, threads=job.threads // workers, memory=job.memory // workers)
    try:
        list(in_order(lambda call: execute(call, share), calls, workers))
    except TooLittleMemoryError:
        _side_by_side(calls, job, workers=1)
