import signal
import sys

import psutil
import pytest
from snakemake.benchmark import BenchmarkRecord

from gramvec.workflow.forking import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked only on Linux")


def test_a_forked_job_is_like_a_new_process(tmp_path, monkeypatch, capfd):
    def run(source, record=None, **environment):
        (tmp_path / "job.py").write_text(f"import os, signal, sys, time\n{source}")
        return server.run("job.py", environment, record)

    server, record = Server(), BenchmarkRecord()
    monkeypatch.chdir(tmp_path)
    try:
        assert run("sys.left = 1; print(__name__, os.getcwd(), dict(os.environ), 'numba' in sys.modules)", A="b") == 0
        assert capfd.readouterr().out == f"__main__ {tmp_path} {{'A': 'b'}} True\n"
        assert run("os._exit(3)", record) == 3 and record.max_rss > 0
        assert run("sys.left") == 1 and "AttributeError" in capfd.readouterr().err
        assert run("os.kill(os.getpid(), signal.SIGKILL)") == -signal.SIGKILL
        assert psutil.Process(server._process.pid).num_threads() == 1
    finally:
        server.close()
    assert run("print('ran')") is None and not capfd.readouterr().out
