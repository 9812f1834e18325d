"""The inside of a Snakemake job. Every job is a new process, so this imports little."""

import gc
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError
from gramvec.files import atomic, remove_partials
from gramvec.job import Job, available_memory, available_threads, parse_memory
from gramvec.progress import log
from gramvec.room import TooLittleMemoryError, require_disk, watching_memory
from gramvec.workflow.locks import signed_in

FAILURE_MARK = " ERROR "


def run_stage(snakemake: Any) -> None:
    with _as_job(snakemake):
        from gramvec.pipeline.call import execute

        study = [parse_memory(str(snakemake.config["memory"]))] if snakemake.config.get("memory") else []
        most, threads = min([*study, available_memory()]), min(snakemake.threads, available_threads())
        job = Job(threads, min(snakemake.resources.mem_mb * 10**6, most))
        log.debug("%s, with %s", snakemake.params.call, job)
        with watching_memory() as usage:
            try:
                execute(snakemake.params.call, job)
            except TooLittleMemoryError:
                if job.memory == most:
                    raise
                execute(snakemake.params.call, job := Job(threads, most))  # its share of the machine was an estimate
        log.debug("Used %d MiB of %d MiB of memory", usage.peak >> 20, job.memory >> 20)


def publish(snakemake: Any) -> None:
    """Copy a step's output, and the siblings that are asked for, to their final names."""
    with _as_job(snakemake):
        for final in map(Path, snakemake.output):
            made = Path(snakemake.params.made["path"]).with_suffix(final.suffix)
            remove_partials(final)
            with atomic(final) as unfinished:
                require_disk(unfinished, f"copying {final.name}", made.stat().st_size)
                shutil.copyfile(made, unfinished)


def convert(snakemake: Any) -> None:
    with _as_job(snakemake):
        from gramvec.vectors.formats import load

        made, final = Path(snakemake.input[0]), Path(snakemake.output[0])
        remove_partials(final)
        require_disk(final, f"writing {final.name}", made.stat().st_size * (0.9 if final.suffix == ".bin" else 2.5))
        load(made).save(final)


@contextmanager
def _as_job(snakemake: Any) -> Iterator[None]:
    """Messages go to the job's log, warnings and progress bars to the terminal too. Ends the process."""
    gc.set_threshold(100_000)  # importing numba and pandas makes many objects and no garbage
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    file = logging.FileHandler(snakemake.log[0], encoding="utf-8")
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.setLevel(logging.DEBUG)
    log.handlers, log.propagate = [terminal, file], False

    status = 1
    try:
        with signed_in(Path.cwd()):
            yield
        status = 0
    except GramvecError as error:
        log.error("%s", error)
    except Exception as error:
        log.exception("%s failed with %r; see %s", snakemake.rule, error, snakemake.log[0])
    log.debug("Used %.2f s of processor time", sum(os.times()[:4]))  # Snakemake's benchmark only samples it
    sys.stdout.flush()
    os._exit(status)  # unloading those libraries takes longer than many a stage
