import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from stages import in_small_runs, spelled, tiles_of, tokens_of, topical_text

from gramvec.corpus.read import read_text
from gramvec.corpus.signals import SPAN, Signals
from gramvec.corpus.stream import END
from gramvec.job import Job
from gramvec.settings import Reading


def records(tiles):
    return [np.concatenate(column) for column in zip(*map(tiles.stripe, range(tiles.stripes)), strict=True)]


def dense(tiles):
    rows, columns, counts = records(tiles)
    matrix = np.zeros((tiles.size, tiles.size))
    matrix[rows, columns] = counts
    assert np.count_nonzero(matrix) == len(counts)
    return matrix


def naive(units, size, window):
    """A unit is a list of (id, start, length, weight)."""
    matrix = np.zeros((size, size))
    for unit in units:
        for a, start, length, weight in unit:
            for b, later, _, other in unit:
                if length <= later - start <= window:
                    matrix[a, b] += weight * other / (later - start)
    return matrix + matrix.T


@pytest.mark.parametrize("window", [1, 4, 20])
def test_tokens_equal_a_naive_counter(tmp_path, window):
    signals = tokens_of(tmp_path, topical_text(300), ranking="frequency", min_count=3)
    units = [[(signals.tokens.index(token), at, 1, 1) for at, token in enumerate(unit)] for unit in spelled(signals)]
    assert np.allclose(dense(tiles_of(tmp_path, signals, window)), naive(units, len(signals.tokens), window), rtol=1e-6)


def test_overlapping_signals_equal_a_naive_counter(tmp_path):
    rng = np.random.default_rng(0)
    units = [
        [
            (rng.integers(200), at, rng.integers(1, 4), rng.choice([0.5, 1]))
            for at in starts
            for _ in range(rng.integers(4))
        ]
        for starts in (range(40), range(65_520, 65_560), range(3))
    ]
    flat = [signal for unit in units for signal in [*unit, (END, 0, 0, 0)]]
    signals = Signals(tmp_path / "signals")
    signals.write_vocabulary([str(n) for n in range(200)], counts=np.ones(200, np.int64), uses=np.ones(200))
    np.array([signal[0] for signal in flat], np.int32).tofile(signals.ids_file)
    np.array([(at % 65_536, length, 2 * weight) for _, at, length, weight in flat], SPAN).tofile(signals.spans_file)
    assert np.allclose(dense(tiles_of(tmp_path, signals, 15)), naive(units, 200, 15), rtol=1e-6)


def test_same_records_at_any_bands_threads_and_memory(tmp_path):
    signals = tokens_of(tmp_path, topical_text(300), phrases=False)
    whole = tiles_of(tmp_path, signals, 5)
    with in_small_runs("gramvec.training.glove.cooccurrence", 2000):
        cut = tiles_of(tmp_path, signals, 5, 2, Job(threads=1))
    assert np.array_equal(dense(tiles_of(tmp_path, signals, 5, 11)), dense(whole))  # more bands than stripes
    assert whole.stripes > 1
    assert all(np.array_equal(a, b) for a, b in zip(records(whole), records(cut), strict=True))


def test_heavy_counts_do_not_stall(tmp_path):
    signals = Signals(tmp_path / "signals")
    signals.write_vocabulary(["a"], counts=np.ones(1, np.int64), uses=np.ones(1))
    np.r_[np.zeros(10_000_000, np.int32), np.int32(END)].tofile(signals.ids_file)
    assert dense(tiles_of(tmp_path, signals, 3))[0, 0] == pytest.approx(2e7 * (1 + 1 / 2 + 1 / 3), rel=1e-6)


@pytest.mark.slow
@pytest.mark.skipif(not os.environ.get("GRAMVEC_GLOVE"), reason="GRAMVEC_GLOVE does not name a build of GloVe")
def test_equal_to_glove_on_real_text(tmp_path, data):
    text = next(read_text([data / "corpora/enwiki-2015/part-00.txt.xz"], Reading())).decode()
    signals = tokens_of(tmp_path, text, phrases=False, min_count=2)
    (tmp_path / "vocab").write_text("".join(f"{t} {n}\n" for t, n in zip(signals.tokens, signals.counts, strict=True)))
    command = [Path(os.environ["GRAMVEC_GLOVE"]) / "cooccur", "-vocab-file", "vocab", "-window-size", "10"]
    lines = "".join(" ".join(unit) + "\n" for unit in spelled(signals)).encode()
    output = subprocess.run(
        [*command, "-max-product", "1000"], input=lines, cwd=tmp_path, capture_output=True, check=True
    )
    theirs = np.frombuffer(output.stdout, [("row", "i4"), ("column", "i4"), ("count", "f8")])
    rows, columns, counts = records(tiles_of(tmp_path, signals, 10))
    order = np.lexsort([columns, rows])
    assert len(theirs) > 1_000_000
    assert np.array_equal(rows[order] + 1, theirs["row"])
    assert np.array_equal(columns[order] + 1, theirs["column"])
    assert np.allclose(counts[order], theirs["count"], rtol=1e-6)
