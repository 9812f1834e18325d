"""A process that imports the libraries once, and runs each script that it is sent in a fork of itself.

Its argument is a socket's file descriptor. For each job, that socket brings another one, on which the two sides then
exchange lines of JSON: the job's process id, the script with its folder and environment, and its exit status.
"""

import gc
import json
import os
import runpy
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from importlib import import_module

# What most jobs import. None of them may start a thread, which a fork would lack.
_SHARED = (
    "snakemake.iocontainers",
    "psutil",
    "tqdm",
    "gramvec.workflow.jobs",
    "gramvec.corpus.gather",
    "gramvec.grams.count",
    "gramvec.training.word2vec.joint",
    "gramvec.training.refining.refine",
)


def main() -> None:
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for Snakemake and the jobs
    gc.disable()
    for module in _SHARED:
        import_module(module)
    gc.freeze()  # or else each fork's collector would write to all these objects, and so copy them
    gc.enable()

    with _fork_for_next_job(socket.socket(fileno=int(sys.argv[1]))) as job, job.makefile() as lines:
        if process := os.fork():
            _report_on(process, job)
        signal.signal(signal.SIGINT, on_interrupt)
        request = lines.readline()
    if request:
        _run(**json.loads(request))


def _fork_for_next_job(jobs: socket.socket) -> socket.socket:
    """Returns only in a fork, with the socket of its job. The server itself ends when Snakemake does."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # forks that end need no waiting for
    with jobs:
        while sent := socket.recv_fds(jobs, 1, 1)[1]:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return socket.socket(fileno=sent[0])
            os.close(sent[0])
    os._exit(0)


def _report_on(process: int, job: socket.socket) -> None:
    """Ends this process, which only stands by so that a job's status is known even if the job is killed."""
    with suppress(OSError):  # a job outlives a Snakemake that is killed
        job.sendall(b"%d\n" % process)
        job.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]))
    os._exit(0)


def _run(script: str, folder: str, environment: dict[str, str]) -> None:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    sys.argv = [script]
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main()
