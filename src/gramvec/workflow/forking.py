"""Starting the jobs of a local run as forks of `fork_server`, since a new Python takes longer than many a stage.

Only this workflow's own scripts are forked, and only where they would run in Snakemake's environment anyway. All other
jobs start as usual, as do all jobs if the server fails. GRAMVEC_FORK_JOBS=0 turns it off.
"""

import atexit
import json
import os
import socket
import subprocess
import sys
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from gramvec.files import shipped

# Snakemake sets these for each job.
_THREAD_LIMITS = [f"{library}_NUM_THREADS" for library in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")]
_TEMPORARY_FOLDERS = ["TMPDIR", "TMP", "TEMPDIR", "TEMP"]


class Server:
    def __init__(self) -> None:
        self.environment = dict(os.environ)
        self._jobs, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "gramvec.workflow.fork_server", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=self.environment | dict.fromkeys(_THREAD_LIMITS, "1"),
            )

    def close(self) -> None:
        """Jobs that are running go on."""
        self._jobs.close()
        self._process.kill()
        self._process.wait()

    def run(self, script: str, environment: dict[str, str], bench_record: Any = None) -> int | None:
        """A script's exit status, or None if the server did not start it."""
        from snakemake.benchmark import benchmarked

        request = {"script": script, "folder": str(Path.cwd()), "environment": environment}
        ours, theirs = socket.socketpair()
        with ours, ours.makefile() as lines:
            try:
                with theirs:
                    socket.send_fds(self._jobs, [b"+"], [theirs.fileno()])
                process = int(lines.readline())
            except OSError, ValueError:
                return None
            with nullcontext() if bench_record is None else benchmarked(process, bench_record):
                ours.sendall(json.dumps(request).encode() + b"\n")  # not before: a short job would end unwatched
                return int(lines.readline() or 1)


_servers: list[Server] = []  # at most one


def start_server() -> None:
    """As early as possible, so that it imports while Snakemake does. Libraries read the environment as they load."""
    if _servers and _servers[0].environment != os.environ:
        stop_server()
    # Elsewhere there is no fork, or the system's libraries are not safe in one.
    if not _servers and sys.platform == "linux" and os.environ.get("GRAMVEC_FORK_JOBS") != "0":
        _servers.append(Server())


@atexit.register
def stop_server() -> None:
    while _servers:
        _servers.pop().close()


@cache
def fork_jobs() -> None:
    """Snakemake has no setting for how a script starts, so this wraps the method that starts it."""
    from snakemake.script import PythonScript

    start_as_usual = PythonScript.execute_script

    def execute_script(script: Any, fname: str, edit: bool = False) -> None:
        status = None
        if _servers and _can_fork(script):
            status = _servers[0].run(fname, _environment_of(script), script.bench_record)
        if status is None:
            start_as_usual(script, fname, edit)
        elif status:
            raise subprocess.CalledProcessError(status, f"{sys.executable} {fname}")

    PythonScript.execute_script = execute_script


def _can_fork(script: Any) -> bool:
    from snakemake.shell import shell

    has_own_setting = script.conda_env or script.container_img or script.env_modules or script.shadow_dir
    has_own_shell = any(getattr(shell, name, True) for name in ("_process_prefix", "_process_suffix"))
    is_ours = script.is_local and Path(script.local_path).resolve().is_relative_to(shipped("workflow").resolve())
    return is_ours and not has_own_setting and not has_own_shell


def _environment_of(script: Any) -> dict[str, str]:
    environment = dict(os.environ) | dict.fromkeys(_THREAD_LIMITS, str(script.threads))
    if folder := script.resources.get("tmpdir"):
        environment |= dict.fromkeys(_TEMPORARY_FOLDERS, str(folder))
    return environment
