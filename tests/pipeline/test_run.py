import errno
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gramvec
from gramvec import provenance
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.pipeline.run import run
from gramvec.pipeline.step import Step
from gramvec.settings import Phrasing

STAGES = """
from pathlib import Path
from gramvec.job import Job
from gramvec.settings import Phrasing

calls = []
during = lambda out, job: None

def shout(out: Path, job: Job, *, text: Path) -> None:
    calls.append("shout")
    files = sorted(text.rglob("*.txt")) if text.is_dir() else [text]
    out.write_text("".join(file.read_text() for file in files).upper())
    during(out, job)

def join(out: Path, job: Job, *, parts: list[Path], phrasing: Phrasing = Phrasing()) -> None:
    calls.append("join")
    out.write_text("".join(part.read_text() for part in parts) * phrasing.phrase_length)
    out.with_suffix(".md").write_text("sibling")

def idle(out: Path, job: Job) -> None:
    pass
"""
JOB = Job(threads=2, memory=2 << 30)


def forget_code():
    provenance.code_digest.cache_clear()
    provenance._imports.cache_clear()


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A module of stages that seems to be part of the package."""
    (tmp_path / "gramvec").mkdir()
    (tmp_path / "gramvec/toy.py").write_text(STAGES)
    monkeypatch.setattr(gramvec, "__path__", [*gramvec.__path__, str(tmp_path / "gramvec")])
    monkeypatch.setattr(provenance, "_ROOT", tmp_path)
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        Path(f"{name}.txt").write_text(name)
    yield __import__("gramvec.toy").toy
    del sys.modules["gramvec.toy"], gramvec.toy
    forget_code()


def joined(*texts, **phrasing):
    parts = [Step("toy:shout", {"text": Path(text)}, suffix=".txt") for text in texts or ("a.txt", "b.txt")]
    return Step("toy:join", {"parts": parts}, {"phrasing": Phrasing(**phrasing)}, ".txt")


def outcome(toy, step):
    toy.calls.clear()
    return run(step, Path("work"), JOB).read_text(), sorted(toy.calls)


def test_a_step_runs_after_its_inputs_and_keeps_its_siblings(toy):
    assert outcome(toy, joined()) == ("ABABAB", ["join", "shout", "shout"])
    assert run(joined(), Path("work"), JOB).with_suffix(".md").read_text() == "sibling"


def test_equal_steps_run_once(toy):
    assert outcome(toy, joined("a.txt", "a.txt")) == ("AAAAAA", ["join", "shout"])


def test_only_what_a_setting_touches_runs_again(toy):
    outcome(toy, joined())
    assert outcome(toy, joined()) == ("ABABAB", [])
    assert outcome(toy, joined(phrase_length=2)) == ("ABAB", ["join"])


def test_a_replaced_file_of_the_same_size_and_date_is_noticed(toy):
    outcome(toy, joined())
    before = Path("a.txt").stat()
    while Path("a.txt").stat().st_ctime_ns == before.st_ctime_ns:  # the file system's clock is coarse
        Path("a.txt").write_text("z")
        os.utime("a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert outcome(toy, joined()) == ("ZBZBZB", ["join", "shout"])


def test_a_file_added_deep_in_a_folder_is_noticed(toy):
    Path("texts/deep").mkdir(parents=True)
    Path("texts/a.txt").write_text("a")
    outcome(toy, joined("texts"))
    Path("texts/deep/c.txt").write_text("c")
    assert outcome(toy, joined("texts")) == ("ACACAC", ["join", "shout"])


def test_a_file_named_in_settings_is_watched(toy):
    outcome(toy, joined("a.txt", stop_words="b.txt"))
    Path("b.txt").write_text("the")
    assert outcome(toy, joined("a.txt", stop_words="b.txt"))[1] == ["join"]


def test_changed_code_runs_again(toy):
    outcome(toy, joined())
    Path("gramvec/toy.py").write_text(STAGES + "# changed")
    forget_code()
    assert outcome(toy, joined())[1] == ["join", "shout", "shout"]


def test_shards_run_side_by_side_and_divide_the_machine(toy):
    both, jobs = threading.Barrier(2, timeout=60), []
    toy.during = lambda out, job: (jobs.append((job.threads, job.memory)), both.wait())
    outcome(toy, joined())
    assert jobs == [(1, 1 << 30)] * 2


def test_a_checkpoint_outlives_a_failure_but_not_a_success(toy):
    seen = []

    def fail_once(out, job):
        seen.append((job.checkpoint.exists(), job.digest))
        job.checkpoint.write_text("epoch 2")
        if len(seen) == 1:
            raise GramvecError("stopped")

    toy.during = fail_once
    with pytest.raises(GramvecError, match="stopped"):
        outcome(toy, joined("a.txt"))
    assert not list(Path("work").rglob("*.txt"))
    assert outcome(toy, joined("a.txt"))[0] == "AAA"
    assert seen == [(False, seen[0][1]), (True, seen[0][1])] and seen[0][1]
    assert not list(Path("work").rglob("*.checkpoint"))


def test_leftovers_of_a_killed_run_are_cleared(toy):
    leftover = Path(f"work/toy.join/.{joined().key}.partial-x")
    leftover.mkdir(parents=True)
    outcome(toy, joined())
    assert not leftover.exists()


def test_two_runs_in_one_folder_do_each_step_once(toy):
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda _: run(joined(), Path("work"), JOB).read_text(), range(4)))
    assert (texts, sorted(toy.calls)) == (["ABABAB"] * 4, ["join", "shout", "shout"])


def test_a_full_disk_is_one_line_and_leaves_nothing(toy):
    def fill(out, job):
        raise OSError(errno.ENOSPC, "No space left on device")

    toy.during = fill
    with pytest.raises(GramvecError, match="no space is left"):
        outcome(toy, joined("a.txt"))
    assert not list(Path("work").rglob("*.txt"))


def test_a_missing_file_is_named_before_anything_runs(toy):
    with pytest.raises(GramvecError, match=r"cannot read c\.txt"):
        outcome(toy, joined("a.txt", "c.txt"))
    assert toy.calls == []


def test_a_stage_that_writes_nothing_is_not_finished(toy):
    with pytest.raises(RuntimeError, match="did not write"):
        run(Step("toy:idle"), Path("work"), JOB)
