import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gramvec.workflow.locks import _is_held, all_memory, clear_dead_lock, share_of_memory, signed_in

HOLD = """
import pathlib, sys
from gramvec.workflow.locks import signed_in
with signed_in(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def lock(tmp_path):
    lock = tmp_path / ".snakemake/locks/0.output.lock"
    lock.parent.mkdir(parents=True)
    lock.touch()
    return lock


def kill_a_run(folder):
    with subprocess.Popen([sys.executable, "-c", HOLD, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline()
        run.kill()


def test_a_killed_runs_lock_stays_until_its_last_job_ends(tmp_path, lock):
    kill_a_run(tmp_path)
    with signed_in(tmp_path):
        clear_dead_lock(tmp_path)
        assert lock.exists()
    clear_dead_lock(tmp_path)
    assert not lock.exists()


def test_the_lock_of_another_workflow_stays(tmp_path, lock):
    with signed_in(tmp_path):
        pass
    clear_dead_lock(tmp_path)
    assert lock.exists()


@pytest.mark.parametrize(
    ("answer", "stays"), [('echo "rule_glove $HERE"', True), ("echo rule_glove /elsewhere", False), ("exit 1", True)]
)
def test_jobs_in_slurms_queue_count_as_live(tmp_path, lock, monkeypatch, answer, stays):
    (tmp_path / ".snakemake/slurm_logs").mkdir()
    (tmp_path / "squeue").write_text(f"#!/bin/sh\n{answer}\n")
    (tmp_path / "squeue").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HERE", str(tmp_path))
    kill_a_run(tmp_path)
    clear_dead_lock(tmp_path)
    assert lock.exists() == stays


def test_a_job_that_needs_all_memory_waits_for_the_others_and_they_for_it(tmp_path):
    events = []

    def job(name, memory):
        with memory(tmp_path):
            events.append(f"{name} starts")
            time.sleep(0.1)
            events.append(f"{name} ends")

    with signed_in(tmp_path), ThreadPoolExecutor(2) as pool, share_of_memory(tmp_path):
        pool.submit(job, "large", all_memory)
        while not _is_held(tmp_path / ".snakemake/gramvec/memory"):
            time.sleep(0.01)
        pool.submit(job, "later", share_of_memory)
        time.sleep(0.1)
        events.append("running ends")
    assert events == ["running ends", "large starts", "large ends", "later starts", "later ends"]
