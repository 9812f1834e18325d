"""Stages keep within their memory, and say at their start when they cannot."""

import re
import resource
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from stages import files_of, stage, stream_of, topical_text

import gramvec
from gramvec.corpus import encode
from gramvec.corpus.gather import gather_stream
from gramvec.corpus.stream import Stream
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.room import MIB, RESERVED, TooLittleMemoryError, fit, watching_memory
from gramvec.settings import Reading

TEXTS = topical_text(300).splitlines()


def test_threads_give_way_to_memory():
    job = Job(threads=8, memory=RESERVED + 100)
    assert fit(job, "work", fixed=30, a_thread=20) == Job(threads=3, memory=10)
    assert fit(job, "work", fixed=30) == Job(threads=8, memory=70)
    with pytest.raises(
        TooLittleMemoryError, match=r"^work needs 1.3 GiB of memory, but has 256.0 MiB; raise memory, or x$"
    ):
        fit(job, "work", fixed=2**30, advice="x")


@pytest.mark.parametrize("method", ["cbow", "glove"])
def test_a_refusal_names_an_amount_that_gets_past_it(method):
    memory, refused = "100MiB", []
    while True:
        try:
            vectors = gramvec.train(TEXTS, method=method, dim=1000, epochs=1, min_count=1, memory=memory)
            break
        except TooLittleMemoryError as error:
            work, needed = re.match(r"(.*) needs (.*) of memory", str(error)).groups()
            assert work not in refused
            refused.append(work)
            memory = needed
    assert len(refused) > 1
    assert (vectors.matrix == gramvec.train(TEXTS, method=method, dim=1000, epochs=1, min_count=1).matrix).all()


def test_training_that_cannot_fit_is_refused_before_an_epoch():
    texts = [[f"w{line}x{word}" for word in range(100)] for line in range(200)]
    with pytest.raises(GramvecError, match=r"training 20,000 vectors needs 1\.\d GiB .* lower dim"):
        gramvec.train(texts, dim=4096, epochs=10**6, min_count=1, memory="500MiB")


@pytest.mark.parametrize(("free", "work"), [(1000, "reading"), (1_000_000, "training")])
def test_too_little_disk_is_refused_with_the_need(monkeypatch, free, work):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(GramvecError, match=rf"^{work} .* needs about [\d.]+ [KM]iB of disk, but [\d.]+ KiB is free"):
        gramvec.train(TEXTS, dim=1000, epochs=10**6)


def test_words_that_outgrow_the_memory_are_refused_early_unless_the_cut_comes_first(tmp_path):
    (text := tmp_path / "text.txt").write_text("".join(f"x{number}\n" for number in range(1_500_000)))
    part = stage(encode.encode_part, tmp_path, files=[text], reading=Reading(), normalize="none")
    arguments = {"job": Job(1, RESERVED + 150 * MIB), "parts": [part], "normalize": "none"}
    with pytest.raises(TooLittleMemoryError, match="set max_tokens"):
        stage(gather_stream, tmp_path, max_tokens=None, **arguments)
    assert Stream(stage(gather_stream, tmp_path, max_tokens=1000, **arguments)).summary.distinct == 1000


def test_a_reader_that_starts_new_tables_changes_nothing(tmp_path, monkeypatch):
    text = topical_text(300)
    whole = files_of(stream_of(tmp_path, text).folder)
    monkeypatch.setattr("gramvec.corpus.blocks.BLOCK", 2000)
    monkeypatch.setattr(
        encode.Interner, "peak_bytes", property(lambda self: 2**62 if self._alphabet.folded[65] > 65 else 0)
    )
    assert files_of(stream_of(tmp_path, text).folder) == whole
    assert (
        len(
            {
                block.table
                for block in encode.read_blocks(max(tmp_path.glob("encode_part-*"), key=lambda p: p.stat().st_size))
            }
        )
        > 5
    )


def test_open_files_do_not_grow_with_the_parts(tmp_path, monkeypatch):
    monkeypatch.setattr("gramvec.pipeline.parts.PART_BYTES", 1)
    for number, text in enumerate(TEXTS[:200]):
        (tmp_path / f"{number:03}.txt").write_text(text)
    expected, limits = (
        gramvec.train(TEXTS[:200], method="glove", dim=8, epochs=1),
        resource.getrlimit(resource.RLIMIT_NOFILE),
    )
    resource.setrlimit(resource.RLIMIT_NOFILE, (100, limits[1]))
    try:
        assert (gramvec.train(tmp_path, method="glove", dim=8, epochs=1).matrix == expected.matrix).all()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_the_watch_counts_child_processes():
    with watching_memory(0.01) as usage:
        subprocess.run([sys.executable, "-c", "import time; held = b'x' * 2**27; time.sleep(0.5)"], check=True)
    assert 128 * MIB < usage.peak - usage.start < 160 * MIB
