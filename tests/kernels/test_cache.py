"""Many jobs, on different processors, share one cache of kernels and an install that they cannot write to."""

import os
import platform
import shutil
import subprocess
import sys

import pytest
from stages import topical_text

from gramvec.files import shipped

pytestmark = pytest.mark.slow

READ_ONLY = ["unshare", "--map-root-user", "--mount", "bash", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"']
PROCESSORS = [{}, {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma"}]


@pytest.fixture
def start(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*READ_ONLY, tmp_path, "true"], capture_output=True).returncode:
        pytest.skip("a read-only folder needs a mount namespace")
    shutil.copytree(shipped("src"), tmp_path / "site", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "text.txt").write_text(topical_text(500))

    def start(out, cache, processor):
        command = [*READ_ONLY, tmp_path / "site", sys.executable, "-m", "gramvec", "train", "text.txt", "-o", out]
        environment = os.environ | processor | {"PYTHONPATH": str(tmp_path / "site"), "GRAMVEC_CACHE": str(cache)}
        options = ["--method=glove", "--dim=20", "--epochs=2", "--no-phrases"]
        return subprocess.Popen([*command, *options], cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)

    return start


def messages(jobs):
    said = [job.communicate()[1] for job in jobs]
    assert not any(job.returncode for job in jobs), said
    return said


@pytest.mark.skipif(platform.machine() != "x86_64", reason="AVX2 is an x86 feature")
def test_jobs_compile_at_once_and_later_ones_find_their_own_kernels(start, tmp_path):
    def wave(name):
        return messages([start(f"{name}{job}.bin", tmp_path / "cache", PROCESSORS[job % 2]) for job in range(4)])

    assert sum("Compiling" in said for said in wave("first")) >= 2
    assert not any("Compiling" in said for said in wave("later"))
    assert len({file.read_bytes() for file in tmp_path.glob("*.bin")}) == 1


def test_a_read_only_cache_only_costs_time(start, tmp_path):
    assert "is read-only" in messages([start("out.bin", tmp_path / "site/cache", {})])[0]
