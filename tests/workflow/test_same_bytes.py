"""Kills, memory caps, a full disk and Slurm change no byte."""

import os
import random
import re
import shutil
import signal
import subprocess
import time

import pytest
import standins
from stages import topical_text

pytestmark = pytest.mark.slow

# Long enough that many kills land between checkpoints.
MODELS = {"glove": {"method": "glove", "dim": 64, "epochs": 300}, "cbow": {"dim": 64, "epochs": 30, "sample": 0}}


def await_line(process, start):
    assert any(line.startswith(start) for line in process.stdout), f"the run ended before {start!r}"


def test_twenty_kills_at_random_moments(folder, other_folder):
    other_folder.write_study(2000, models=MODELS).run("vectors")
    shutil.rmtree(other_folder.path / "results")
    started = time.monotonic()  # with kernels compiled, so that the moments below fit this machine's pace
    other_folder.run("vectors", "--cores", "1", "--config", "memory=400MB")
    span = (time.monotonic() - started) / 4
    expected, rng, kills = other_folder.vectors(), random.Random(1), 0
    folder.write_study(2000, models=MODELS)
    while kills < 20:
        with folder.start("vectors") as process:
            await_line(process, "Building DAG")
            try:
                output = process.communicate(timeout=rng.uniform(0, span))[0]
                assert process.returncode == 0, output
                assert folder.vectors() == expected
                shutil.rmtree(folder.path / "results")
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                kills += 1
        assert folder.vectors().items() <= expected.items()
    folder.run("vectors")
    assert folder.vectors() == expected
    assert [
        path.name for path in folder.path.rglob("*") if ".partial-" in path.name or ".checkpoint" in path.name
    ] == []


@pytest.mark.parametrize(("ranking", "mebibytes", "repeats"), [("importance", 345, 100), ("association", 580, 20)])
def test_a_tight_memory_cap_changes_no_byte(folder, other_folder, ranking, mebibytes, repeats):
    """The first cap leaves no room for a whole index of the 28M words, so counting goes by several bands.

    The second is just enough to judge the text's 277,000 grams as terms.
    """
    models = {method: {"method": method, "dim": 16, "epochs": 1, "ranking": ranking} for method in ("glove", "cbow")}
    for each, memory in ((folder, "8GiB"), (other_folder, f"{mebibytes}MiB")):
        (each.path / "text").mkdir(parents=True)
        (each.path / "text/a.txt").write_text(topical_text(20_000, words=2000) * repeats)
        each.write_study(models=models, memory=memory).run("vectors")
    assert folder.vectors() == other_folder.vectors() != {}
    for log in other_folder.path.glob("results/*/logs/**/*.log"):
        used, allowed = map(int, re.search(r"Used (\d+) MiB of (\d+) MiB", log.read_text()).groups())
        assert used <= allowed <= mebibytes, log


def test_a_job_that_outlives_its_snakemake_keeps_the_lock(folder):
    folder.write_study(models={"endless": {"dim": 16, "epochs": 10**6}})
    with folder.start("vectors") as process:
        try:
            while not list(folder.path.glob("results/*/work/models/endless/.*.partial-*")):
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.1)
            assert "cannot be locked" in folder.run("vectors", status=1)
            process.kill()
            assert "still going" in folder.run("vectors", status=1)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    folder.write_study().run("vectors")


def test_a_cluster_job_may_have_more_cpus_than_the_login_node(folder):
    with (folder.write_study().path / "text/large.txt").open("wb") as file:
        file.write(b"some words\n" * 10_000)
        file.truncate(6 * 10**9)
    assert re.search(
        r"rule encode_part:\n(    .*\n)*    threads: 16\n", folder.run("vectors", "-n", "--profile=profiles/slurm")
    )


def test_a_disk_that_fills_again_and_again(folder, other_folder):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], capture_output=True).returncode:
        pytest.skip("a small disk needs a mount namespace")
    other_folder.write_study().run("vectors")
    growing_disk = """work=results/tiny/work; mkdir -p $work; mount -t tmpfs -o size=50k tmpfs $work || exit
        for size in 250k 450k 9m; do "$@" && exit 9; mount -o remount,size=$size $work; done; "$@" """
    output = folder.write_study().run("vectors", wrapper=[*private, "bash", "-c", growing_disk, "-"])
    assert len(re.findall(r"\nerror: (?:no space is left|.* needs about .* of disk)", output)) >= 3
    assert "Traceback" not in output
    assert folder.vectors() == other_folder.vectors()


def test_slurm_with_a_cancelled_job(folder, other_folder):
    if not (with_slurm := os.environ.get("GRAMVEC_WITH_SLURM")):
        pytest.skip("GRAMVEC_WITH_SLURM does not name a program that runs a command beside a Slurm")
    models = {"cbow": {"dim": 16, "epochs": 1000, "phrases": False}}
    for each in (folder, other_folder):  # the first of the three dumps is enough, which a checkpoint must find out
        standins.write_site(each.path / "site")
        dumps = sorted(str(path.relative_to(each.path)) for path in each.path.glob("site/enwiki/*/*.bz2"))
        each.write_study(models=models, corpus={"paths": dumps, "max_tokens": 15_000})
    other_folder.run("vectors")
    cancel_once = """"$@" &
        while kill -0 $! && ! compgen -G 'results/*/work/models/*/*.checkpoint'; do sleep 0.05; done
        scancel --me; wait $!"""
    hurry = ["--slurm-init-seconds-before-status-checks=1", "--seconds-between-status-checks=1"]
    wrapper = [with_slurm, "bash", "-c", cancel_once, "-"]
    output = folder.run("vectors", "--profile=profiles/slurm", *hurry, wrapper=wrapper)

    first, second = map(int, re.findall(r"train_word2vec .* memory: (\d+) MB", output))
    assert second == 2 * first
    assert "Going on after epoch" in next(folder.path.glob("results/*/logs/train_word2vec/*.log")).read_text()
    assert folder.vectors() == other_folder.vectors() != {}
