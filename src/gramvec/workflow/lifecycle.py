"""The start and the end of one run of Snakemake."""

import atexit
import gc
import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from snakemake.logging import logger
from snakemake.settings.enums import Quietness

from gramvec.errors import GramvecError
from gramvec.files import own_folder, remove
from gramvec.job import available_threads
from gramvec.pipeline.seals import is_intact, seal_of
from gramvec.workflow import forking
from gramvec.workflow.jobs import FAILURE_MARK, SHARED_MEMORY
from gramvec.workflow.locks import clear_dead_lock, signed_in
from gramvec.workflow.resources import Machine

_CONNECTIONS = 3  # Wikimedia allows no more from one address
_CHATTER = (
    "Select jobs to execute",
    "Execute ",
    "Finished jobid",
    "Removing temporary",
    "Touching output",
    "Activating conda",
)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Stop with one line where Snakemake would print a traceback."""
    try:
        yield
    except GramvecError as error:
        sys.exit(f"error: {error}")


def enter(workflow: Any, results: Path) -> None:
    """Count as a live run from here on, clear a killed one's lock, and settle the cores and connections."""
    if workflow.is_main_process:
        forking.start_server()  # `gramvec run` has done so, but `snakemake` has not
        clear_dead_lock(Path.cwd())
        if results.exists():  # before any corpus is walked
            own_folder(results)
        # A profile cannot say this: its `cores` would also cap the jobs of a cluster, and a dry run of them.
        settings = workflow.resource_settings
        if settings.cores is None and settings.nodes is None:
            settings.cores = available_threads()
            workflow.register_resource("_cores", settings.cores)
    if workflow.global_resources.get("connections").value is None:  # unless --resources names it
        workflow.register_resource("connections", _CONNECTIONS)
    until_exit = ExitStack()
    until_exit.enter_context(signed_in(Path.cwd()))
    atexit.register(until_exit.close)


def start(workflow: Any, machine: Machine, results: Path) -> None:
    """For `onstart`, when the jobs are known and the folder is locked."""
    own_folder(results)
    if machine.is_local:
        _limit(workflow, "mem_mb", machine.budget_mb)
        _limit(
            workflow, "counts_in_use", workflow.global_resources.get("counts_in_use").value or max(2, workflow.cores)
        )
        os.environ[SHARED_MEMORY] = str(machine.budget_mb)
        forking.fork_jobs()
    else:
        forking.stop_server()
    _ask_slurm_what_it_can_answer(workflow.executor_settings)
    _discard_damaged_inputs(workflow)
    if not workflow.output_settings.verbose:
        for handler in logger.handlers:
            if not isinstance(handler, logging.FileHandler):
                handler.addFilter(_Brief(workflow))


def finish(workflow: Any, results: Path) -> None:
    """For `onsuccess`: name the results, and spare the user the second or so that Snakemake would take to exit."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):  # the scheduler's reminders to look for more jobs
            thread.cancel()
    atexit.register(gc.freeze)
    made = {Path(file) for job in workflow.dag.finished_jobs for file in job.output}
    if results / "report.html" in made:
        logger.info(f"Done. Open {results / 'report.html'}")
    elif any(file.is_relative_to(results) for file in made):
        logger.info(f"Done. The files are in {results}")


def repeat_causes(workflow: Any) -> None:
    """For `onerror`: end with what this run's failed jobs gave as their cause."""
    logs = [Path(log) for job in workflow.scheduler.failed for log in job.log]
    lines = [line for log in sorted(logs) if log.exists() for line in log.read_text(encoding="utf-8").splitlines()]
    for cause in dict.fromkeys(line.partition(FAILURE_MARK)[2] for line in lines if FAILURE_MARK in line):
        logger.error(f"error: {cause}")


def _limit(workflow: Any, resource: str, total: int) -> None:
    workflow.register_resource(resource, total)
    # The scheduler exists by now, and it charges jobs only for the resources that it knew when it was made.
    workflow.scheduler.global_resources[resource] = total


def _ask_slurm_what_it_can_answer(executor: Any) -> None:
    """Slurm's plugin picks sacct wherever it is installed. Without an accounting database it would wait for ever."""
    if hasattr(executor, "status_command") and shutil.which("scontrol"):
        configured = subprocess.run(["scontrol", "show", "config"], capture_output=True, text=True).stdout
        if re.search(r"^AccountingStorageType\s*=\s*(accounting_storage/none|\(null\))", configured, re.MULTILINE):
            executor.status_command = "squeue"


def _discard_damaged_inputs(workflow: Any) -> None:
    """Check the finished work that this run will read. Snakemake then plans what is missing, whose inputs come next."""
    checked: set[Path] = set()
    while True:
        jobs = list(workflow.dag.needrun_jobs())
        read = {Path(file) for job in jobs for file in job.input} - {Path(file) for job in jobs for file in job.output}
        damaged = [work for work in read - checked if seal_of(work).exists() and work.exists() and not is_intact(work)]
        if not damaged:
            return
        checked |= read
        for work in damaged:
            logger.warning(f"{work} is damaged, so it is made again")
            remove(work)
            remove(seal_of(work))
        workflow.iocache.clear()
        workflow.async_run(workflow.dag.postprocess())


class _Brief(logging.Filter):
    """One line on the terminal for each job that starts. Snakemake's own log keeps everything."""

    def __init__(self, workflow: Any) -> None:
        super().__init__()
        self._workflow, self._started = workflow, set[int]()

    def filter(self, record: Any) -> bool:
        event = str(getattr(record, "event", ""))
        if event == "job_info" and not record.rule_msg:
            self._started.add(record.jobid)
            what = " ".join(
                [record.rule_name, *(f"{name}={value}" for name, value in record.wildcards.items() if name != "suffix")]
            )
            memory = record.resources.get("mem_mb") if record.log else None
            asked = f" (threads: {record.threads}, memory: {memory} MB)" if memory else ""
            logger.info(
                f"[{len(self._started)}/{len(self._workflow.dag)}] {what}{asked}", extra={"quietness": Quietness.RULES}
            )
            return False
        return event not in ("progress", "job_finished") and not str(record.msg).startswith(_CHATTER)
