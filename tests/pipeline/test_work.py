import errno
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gramvec import provenance
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.threads import stop_if_given_up
from gramvec.pipeline.work import Work
from gramvec.settings import Phrasing

JOB = Job(threads=2, memory=2 << 30)


class Toy:
    """Two stages, which note their calls."""

    def __init__(self):
        self.calls, self.during = [], lambda out, job: None

    def shout(self, out, job, *, text):
        self.calls.append("shout")
        out.write_text("".join(file.read_text() for file in (sorted(text.rglob("*.txt")) or [text])).upper())
        self.during(out, job)

    def join(self, out, job, *, parts, phrasing):
        self.calls.append("join")
        out.write_text("".join(part.read_text() for part in parts) * phrasing.phrase_length)
        out.with_suffix(".md").write_text("sibling")

    def joined(self, *texts, **phrasing):
        work = Work(Path("work"), JOB)
        parts = work.make_each(self.shout, ".txt", [{"text": Path(text)} for text in texts or ("a.txt", "b.txt")])
        return work.make(self.join, ".txt", parts=parts, phrasing=Phrasing(**phrasing))

    def outcome(self, *texts, **phrasing):
        self.calls.clear()
        return self.joined(*texts, **phrasing).read_text(), sorted(self.calls)


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setattr("gramvec.pipeline.work.code_digest", lambda *modules: "code")
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Path(f"{name}.txt").write_text(name)
    return Toy()


def test_a_stage_keeps_its_siblings_and_equal_calls_run_once(toy):
    assert toy.outcome("a.txt", "a.txt") == ("AAAAAA", ["join", "shout"])
    assert toy.joined().with_suffix(".md").read_text() == "sibling"


def test_only_what_a_setting_touches_runs_again(toy):
    assert toy.outcome() == ("ABABAB", ["join", "shout", "shout"])
    assert toy.outcome() == ("ABABAB", [])
    assert toy.outcome(phrase_length=2) == ("ABAB", ["join"])


def test_a_replaced_file_of_the_same_size_and_date_is_noticed(toy):
    toy.outcome()
    before = Path("a.txt").stat()
    while Path("a.txt").stat().st_ctime_ns == before.st_ctime_ns:  # the file system's clock is coarse
        Path("a.txt").write_text("z")
        os.utime("a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert toy.outcome() == ("ZBZBZB", ["join", "shout"])


def test_a_file_added_deep_in_a_folder_is_noticed(toy):
    Path("texts/deep").mkdir(parents=True)
    Path("texts/a.txt").write_text("a")
    toy.outcome("texts")
    Path("texts/deep/c.txt").write_text("c")
    assert toy.outcome("texts") == ("ACACAC", ["join", "shout"])


def test_a_file_named_in_settings_is_watched(toy):
    toy.outcome("a.txt", stop_words="b.txt")
    Path("b.txt").write_text("the")
    assert toy.outcome("a.txt", stop_words="b.txt")[1] == ["join"]


def test_changed_code_runs_again(toy, monkeypatch):
    toy.outcome()
    monkeypatch.setattr("gramvec.pipeline.work.code_digest", lambda *modules: "changed")
    assert toy.outcome()[1] == ["join", "shout", "shout"]


def test_a_digest_of_code_follows_imports(tmp_path, monkeypatch):
    def digest(helper):
        (tmp_path / "gramvec/toy_helper.py").write_text(helper)
        provenance.code_digest.cache_clear()
        return provenance.code_digest("gramvec.toy")

    (tmp_path / "gramvec").mkdir()
    (tmp_path / "gramvec/toy.py").write_text("def stage():\n    from gramvec.toy_helper import size\n")
    monkeypatch.setattr(provenance, "_ROOT", tmp_path)
    assert digest("size = 1") == digest("size = 1") != digest("size = 2")


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text(""), lambda file: file.write_text("X")])
def test_damaged_work_is_made_again(toy, damage, caplog):
    toy.outcome("a.txt")
    damage(next(Path("work").rglob("shout.txt")))
    assert toy.outcome("a.txt", phrase_length=2) == ("AA", ["join", "shout"])
    assert "is damaged" in caplog.text


def test_shards_run_side_by_side_and_divide_the_machine(toy):
    both, jobs = threading.Barrier(2, timeout=60), []
    toy.during = lambda out, job: (jobs.append((job.threads, job.memory)), both.wait())
    toy.outcome()
    assert jobs == [(1, 1 << 30)] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal")
def test_ctrl_c_stops_shards_that_are_under_way(toy):
    # A moment later, since a pool that is interrupted while it starts a thread does not wait for that thread.
    both = threading.Barrier(2, action=threading.Timer(0.3, os.kill, (os.getpid(), 2)).start, timeout=60)

    def long_reading(out, job):
        both.wait()
        for _ in range(6000):
            stop_if_given_up()
            time.sleep(0.01)
        toy.calls.append("read to the end")

    toy.during = long_reading
    with pytest.raises(KeyboardInterrupt):
        toy.outcome()
    assert toy.calls == ["shout", "shout"] and not list(Path("work").rglob("*.txt"))


def test_a_checkpoint_outlives_a_failure_but_not_a_success(toy):
    seen = []

    def fail_once(out, job):
        seen.append((job.checkpoint.exists(), job.digest))
        job.checkpoint.write_text("epoch 2")
        if len(seen) == 1:
            raise GramvecError("stopped")

    toy.during = fail_once
    with pytest.raises(GramvecError, match="stopped"):
        toy.outcome("a.txt")
    assert not list(Path("work").rglob("*.txt"))
    assert toy.outcome("a.txt")[0] == "AAA"
    assert seen == [(False, seen[0][1]), (True, seen[0][1])] and seen[0][1]
    assert not list(Path("work").rglob("*.checkpoint"))


def test_two_corpora_in_one_folder_at_once_stay_apart(toy):
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda text: toy.joined(text).read_text(), ["a.txt", "b.txt"] * 2))
    assert (texts, sorted(toy.calls)) == (["AAA", "BBB"] * 2, ["join", "join", "shout", "shout"])


def test_a_full_disk_is_one_line_and_leaves_nothing(toy):
    def fill(out, job):
        raise OSError(errno.ENOSPC, "No space left on device")

    toy.during = fill
    with pytest.raises(GramvecError, match="no space is left"):
        toy.outcome("a.txt")
    assert not list(Path("work").rglob("*.txt"))


def test_a_missing_file_is_named(toy):
    with pytest.raises(GramvecError, match=r"cannot read c\.txt"):
        toy.outcome("c.txt")
    assert toy.calls == []


def test_a_stage_that_writes_nothing_is_not_finished(toy):
    with pytest.raises(RuntimeError, match="did not write"):
        Work(Path("work"), JOB).make(lambda out, job: None)
