import inspect
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock

import gramvec
from gramvec.api import job_of
from gramvec.job import Job, available_threads
from gramvec.settings import Model

GRAMVEC = [sys.executable, "-m", "gramvec"]
SMALL = ("--dim", "16", "--epochs", "3")  # as the prepared vectors were trained in Python


def same_file(name):
    return Path(name).read_bytes() == Path("vectors.safetensors").read_bytes()


def texts():
    return [path.read_text() for path in sorted(Path("my-text").iterdir())]


def test_the_command_and_python_give_the_same_bytes(command, folder):
    before = set(folder.iterdir())
    result = command("train", "my-text", "-o", "v.safetensors", *SMALL, "--threads", 3, "--memory", "1G")
    assert (result.status, result.out) == (0, "")
    assert "Wrote v.safetensors" in result.err
    assert same_file("v.safetensors")
    assert set(folder.iterdir()) - before == {folder / "v.safetensors"}


def test_standard_input_gives_the_same_bytes(command):
    assert command("train", "-", "-o", "v.safetensors", *SMALL, "-q", stdin="".join(texts()).encode()) == (0, "", "")
    assert same_file("v.safetensors")


@pytest.mark.parametrize(
    "corpus",
    [
        lambda: Path("my-text").glob("*.txt"),
        texts,
        lambda: pd.Series("".join(texts()).splitlines(), range(5, 1205)),
        lambda: pd.DataFrame({"id": 1, "text": "".join(texts()).splitlines()}),
        lambda: ({"id": 1, "text": text} for text in texts()),
    ],
    ids=["paths", "documents", "column", "table", "dicts"],
)
def test_each_form_of_corpus_gives_the_same_bytes(folder, corpus):
    gramvec.train(corpus(), dim=16, epochs=3, threads=1).save("v.safetensors")
    assert same_file("v.safetensors")


@pytest.mark.slow
def test_the_workflow_gives_the_same_bytes(folder):
    Path("study.yaml").write_text("name: mine\ncorpus: my-text\nmodels:\n  small: {dim: 16, epochs: 3}\n")
    made = "results/mine/vectors/small.safetensors"
    subprocess.run([*GRAMVEC, "run", made, "--cores", "2", "--configfile", "study.yaml"], check=True)
    assert same_file(made)


def test_options_of_every_type_reach_the_settings(command):
    options = "--no-phrases --sample 0 --seed 0 --knowledge related.tsv --pair-rates own=0.01 --normalize letters"
    assert command("train", "my-text", "-o", "v.safetensors", *SMALL, *options.split()).status == 0
    settings = {"phrases": False, "sample": 0, "seed": 0, "pair_rates": {"own": 0.01}, "normalize": "letters"}
    gramvec.train("my-text", dim=16, epochs=3, knowledge=Path("related.tsv"), **settings).save("w.safetensors")
    assert Path("v.safetensors").read_bytes() == Path("w.safetensors").read_bytes()
    assert gramvec.load("v.safetensors").meta["settings"].items() >= settings.items()


def test_odd_tokens_come_back_from_training_and_every_format(folder):
    odd = ["<unk>", "a\u00a0b", "<script>", "=1+1", "a|b", "100%", "$x$", "Apple", "apple"]
    vectors = gramvec.train([odd, odd[::-1]] * 50, normalize="none", phrases=False, dim=4, epochs=1)
    for name in ("v.safetensors", "v.bin", "v.vec", "v.txt"):
        vectors.save(name)
        assert sorted(gramvec.load(name).tokens) == sorted(odd)


def test_lists_of_tokens_keep_their_case_and_spaces_unless_normalize_is_set(folder):
    baskets = [["whole milk", "Tea", "SHOE-1"], ["Tea", "whole milk"]] * 50
    settings = {"phrases": False, "dim": 4, "sample": 0}
    assert sorted(gramvec.train(baskets, **settings).tokens) == ["SHOE-1", "Tea", "whole milk"]
    assert sorted(gramvec.train(baskets, normalize="letters", **settings).tokens) == ["milk", "shoe", "tea", "whole"]


def test_a_work_folder_is_reused_even_for_texts(folder, monkeypatch):
    first = gramvec.train(texts(), dim=16, epochs=3, work_folder="work")
    monkeypatch.setattr("gramvec.pipeline.work.call_stage", lambda *arguments: pytest.fail("a stage ran again"))
    assert (gramvec.train(iter(texts()), dim=16, epochs=3, work_folder="work").matrix == first.matrix).all()


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ("my-text", {"dims": 8}, "did you mean 'dim'"),
        ("my-text", {"threads": 1.5}, "whole number"),
        (["my-text/part-1.txt"], {}, "pass them as pathlib.Path"),
        (pd.DataFrame({"body": ["a b"]}), {}, "no column 'text'"),
        ({"a b", "c d"}, {}, "no fixed order"),
        (None, {}, "not a NoneType"),
        (["a b", None], {}, "item 1"),
        ([], {}, "no words"),
    ],
)
def test_python_refuses_what_it_would_misread(folder, corpus, options, message):
    with pytest.raises(gramvec.GramvecError, match=message):
        gramvec.train(corpus, **options)


def test_threads_stop_at_the_cpus():
    assert job_of(100_000, "1G") == Job(available_threads(), 2**30)
    assert job_of(1, None).threads == 1


def test_python_help_lists_every_setting():
    parameters = inspect.signature(gramvec.train).parameters
    for name, field in Model.model_fields.items():
        assert parameters[name].default == field.default
        assert field.description in gramvec.train.__doc__


def test_a_second_run_for_one_output_is_refused(command):
    Path(".v.bin.work").mkdir()
    with FileLock(".v.bin.work/lock"):
        assert (
            command("train", "my-text", "-o", "v.bin").err == "gramvec: v.bin: another gramvec is training this file\n"
        )
        assert Path(".v.bin.work").exists()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_command_goes_on_to_the_same_bytes(command, stop):
    arguments = ["train", "my-text", "--epochs", "150", "--threads", "1", "-o"]
    with subprocess.Popen([*GRAMVEC, *arguments, "v.safetensors"], stderr=subprocess.PIPE, text=True) as process:
        while not any(Path(".v.safetensors.work").glob("*/*.checkpoint")):
            assert process.poll() is None, "training ended before its first checkpoint was seen"
            time.sleep(0.01)
        process.send_signal(stop)
        messages = process.stderr.read()
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert messages.endswith("gramvec: interrupted\n")
        assert "Traceback" not in messages
    assert not Path("v.safetensors").exists()
    assert "Going on after epoch" in command(*arguments, "v.safetensors").err
    assert command(*arguments, "whole.safetensors").status == 0
    assert Path("v.safetensors").read_bytes() == Path("whole.safetensors").read_bytes()
    assert not Path(".v.safetensors.work").exists()
