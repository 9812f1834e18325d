"""Telling a dead run's Snakemake lock from a live one's, and taking turns with a machine's memory.

Snakemake and each job sign in with a file that they keep locked. The system frees that lock however they end.
"""

import os
import shutil
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from gramvec.files import remove
from gramvec.progress import log

_REGISTER = ".snakemake/gramvec"


@contextmanager
def signed_in(folder: Path) -> Iterator[None]:
    """While this lasts, no lock in `folder` is cleared."""
    entry = folder / _REGISTER / f"{uuid.uuid4().hex}.run"
    held = FileLock(entry.with_suffix(".lock"))
    with _register(folder):
        held.acquire()
        entry.touch()
    try:
        yield
    finally:
        with _register(folder):
            held.release()
            _strike(entry)


def clear_dead_lock(folder: Path) -> None:
    """Remove Snakemake's lock if a run of ours was killed in `folder` and nothing of any run is alive there."""
    with _register(folder):
        entries = list((folder / _REGISTER).glob("*.run"))
        dead = [entry for entry in entries if not _is_held(entry)]
        if not dead:
            return
        if len(dead) < len(entries) or _has_slurm_jobs(folder):
            log.warning("An earlier run was killed, but jobs in this folder are still going, so its lock stays")
            return
        for leftover in (folder / ".snakemake/locks").glob("*"):
            remove(leftover)
        for entry in dead:
            _strike(entry)


@contextmanager
def share_of_memory(folder: Path) -> Iterator[None]:
    """For a job that keeps to the memory that Snakemake gave it. It waits while another has `all_memory`."""
    held = FileLock(folder / _REGISTER / f"{uuid.uuid4().hex}.share")
    with FileLock(folder / _REGISTER / "memory.lock"):
        held.acquire()
    try:
        yield
    finally:
        held.release()
        remove(Path(held.lock_file))


@contextmanager
def all_memory(folder: Path) -> Iterator[None]:
    """For a job that needs more. It waits for those that are running, and no other starts until it ends."""
    with FileLock(folder / _REGISTER / "memory.lock"):
        for share in (folder / _REGISTER).glob("*.share"):
            with FileLock(share):
                pass
            remove(share)
        yield


def _register(folder: Path) -> FileLock:
    (folder / _REGISTER).mkdir(parents=True, exist_ok=True)
    return FileLock(folder / _REGISTER / "lock")


def _is_held(entry: Path) -> bool:
    try:
        with FileLock(entry.with_suffix(".lock"), blocking=False):
            return False
    except Timeout:
        return True


def _strike(entry: Path) -> None:
    remove(entry)
    remove(entry.with_suffix(".lock"))


def _has_slurm_jobs(folder: Path) -> bool:
    """A job that waits in the queue has not signed in yet. Snakemake's plugin gives its jobs a `rule_` comment."""
    if not shutil.which("squeue") or not (folder / ".snakemake/slurm_logs").is_dir():
        return False
    queue = subprocess.run(["squeue", "--me", "--noheader", "--format=%k %Z"], capture_output=True, text=True)
    jobs = (line.partition(" ") for line in queue.stdout.splitlines())
    here = os.path.realpath(folder)
    ours = any(comment.startswith("rule_") and os.path.realpath(workdir) == here for comment, _, workdir in jobs)
    return ours or queue.returncode != 0  # a queue that does not answer may still hold them
