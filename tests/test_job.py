import subprocess
import sys

import pytest

from gramvec.errors import GramvecError
from gramvec.job import available_memory, cgroup_limits, parse_memory


@pytest.mark.parametrize(
    ("size", "expected"),
    [("4GiB", 4 << 30), ("4g", 4 << 30), ("4 GB", 4 * 10**9), ("1.5gib", 3 << 29), ("500MB", 500 * 10**6)],
)
def test_sizes(size, expected):
    assert parse_memory(size) == expected


@pytest.mark.parametrize("size", ["4", "4000", "0G", "-1G", "lots", "4 GiBs", ""])
def test_a_size_needs_a_positive_number_and_a_unit(size):
    with pytest.raises(GramvecError, match="4GiB"):
        parse_memory(size)


@pytest.mark.parametrize(
    "files",
    [
        {
            "proc/self/cgroup": "0::/slurm/job_7\n",
            "sys/fs/cgroup/slurm/job_7/memory.max": "max\n",
            "sys/fs/cgroup/slurm/memory.max": "1000\n",
        },
        {"proc/self/cgroup": "5:cpu:/\n4:memory:/box\n", "sys/fs/cgroup/memory/box/memory.limit_in_bytes": "1000\n"},
        # A container is told the host's name for its group, but has that group mounted at the top.
        {"proc/self/cgroup": "4:memory:/docker/f00\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n"},
    ],
)
def test_control_groups(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(cgroup_limits(tmp_path)) == [1000]


def test_no_control_groups(tmp_path):
    assert list(cgroup_limits(tmp_path)) == []


@pytest.mark.parametrize(
    "variables",
    [{"SLURM_MEM_PER_NODE": "400"}, {"SLURM_MEM_PER_NODE": "0", "SLURM_MEM_PER_CPU": "100", "SLURM_CPUS_ON_NODE": "4"}],
)
def test_a_slurm_job_uses_three_quarters_of_its_memory(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert available_memory() == 300 << 20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_a_limit_on_address_space_counts_and_too_low_a_one_gets_one_line():
    def under(mebibytes, *arguments):
        command = ["bash", "-c", f'ulimit -v {mebibytes * 1024}; exec "$@"', "bash", sys.executable, *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    refused = under(400, "-m", "gramvec", "train", "a.txt", "-o", "a.vec")
    assert refused.returncode == 1 and refused.stderr.count("\n") == 1 and "allows 400 MiB" in refused.stderr
    assert int(under(1024, "-c", "from gramvec.job import *; print(available_memory() >> 20)").stdout) == 384
