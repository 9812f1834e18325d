"""Training that starts from finished vectors."""

import zipfile

import numpy as np
import pytest
from stages import name, topic_purity, topical_text

import gramvec
from gramvec import GramvecError, Vectors
from gramvec.job import Job
from gramvec.training.continuing.merge import merge_with_start

METHODS = ["cbow", "skipgram", "glove"]
QUICK = {"epochs": 10, "threads": 1}
# Word n belongs to topic n % 8. The new text lacks topic 7, calls word 8 by a new name, and uses word 9 for word 10.
ABSENT, RENAMED, SHIFTED, REPLACED = name(15), name(8), name(9), name(10)


def new_text(lines=1000):
    changes = {RENAMED: "newcomer", SHIFTED: "", REPLACED: SHIFTED}
    absent = set(map(name, range(7, 400, 8)))
    kept = [line.split() for line in topical_text(lines, seed=1).splitlines() if not absent & set(line.split())]
    return [" ".join(changes.get(word, word) for word in line) for line in kept]


def topic_of(vectors, vector):
    return int(
        np.argmax([sum(vectors[name(word)] for word in range(16 + topic, 80, 8)) @ vector for topic in range(8)])
    )


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    path = tmp_path_factory.mktemp("start") / "start.safetensors"
    gramvec.train(topical_text().splitlines(), dim=24, phrases=False, **QUICK).save(path)
    return path


@pytest.mark.parametrize("method", METHODS)
def test_new_words_join_absent_ones_stay_and_changed_ones_move(start, method):
    old, new = gramvec.load(start), gramvec.train(new_text(), init=start, method=method, drift=0.9, **QUICK)
    assert new.dim == 24 and set(new) == {*old, "newcomer"} and (new[ABSENT] == old[ABSENT]).all()
    assert topic_of(old, new["newcomer"]) == 0  # so it lies in the start's own space
    assert new[SHIFTED] @ old[REPLACED] > old[SHIFTED] @ old[REPLACED] + 0.4
    assert topic_purity(new.tokens, new.matrix) > 0.9
    assert (np.diff(new.counts) <= 0).all() and new.counts.sum() > old.counts.sum()


@pytest.mark.parametrize("method", METHODS)
def test_the_bytes_do_not_depend_on_threads(start, method, tmp_path):
    for threads in 1, 2:
        gramvec.train(new_text(300), init=start, method=method, epochs=2, threads=threads).save(
            tmp_path / f"{threads}.safetensors"
        )
    assert (tmp_path / "1.safetensors").read_bytes() == (tmp_path / "2.safetensors").read_bytes()


def test_drift_says_how_far_words_move(start, tmp_path):
    old = gramvec.load(start)
    moved = [gramvec.train(new_text(), init=start, drift=x, work_folder=tmp_path, **QUICK) for x in (0, 0.3, 1)]
    assert all((moved[0][token] == old[token]).all() for token in old) and "newcomer" in moved[0]
    assert 0.99 > moved[1][SHIFTED] @ old[SHIFTED] > moved[2][SHIFTED] @ old[SHIFTED] + 0.3
    assert len(list(tmp_path.glob("*train_word2vec/*/*.safetensors"))) == 1


def test_the_result_records_each_start_and_follows_its_settings(start, tmp_path):
    gramvec.train(new_text(300), init=start, method="glove", normalize="cased", **QUICK).save(
        tmp_path / "b.safetensors"
    )
    meta = gramvec.train(new_text(300), init=tmp_path / "b.safetensors", **QUICK).meta
    assert [meta["settings"][key] for key in ("method", "normalize", "phrases", "dim")] == ["glove", "cased", False, 24]
    assert (meta["init"]["name"], meta["init"]["meta"]["init"]["name"]) == ("b", "start")
    assert meta["init"]["meta"]["init"]["meta"] == gramvec.load(start).meta and str(tmp_path) not in str(meta)


@pytest.mark.parametrize("file", ["v.bin", "v.vec.gz", "v.zip/v.txt"])
def test_outside_vectors_keep_their_lengths_their_lean_and_their_case(start, tmp_path, file):
    ours = gramvec.load(start)
    tokens = [token.upper() if token in (ABSENT, SHIFTED) else token for token in ours]
    outside = Vectors([*tokens, f"{name(0)}_{name(16)}"], 40 * (np.vstack([ours.matrix, ours.matrix[:1]]) + 0.2))
    outside.save(tmp_path / file.rpartition("/")[2])
    if "zip" in file:
        with zipfile.ZipFile(tmp_path / "v.zip", "w") as archive:
            archive.write(tmp_path / "v.txt", "v.txt")
    (tmp_path / "terms.txt").write_text(f"{name(0)} {name(16)}")
    new = gramvec.train(new_text(), init=tmp_path / file, keep_phrases=tmp_path / "terms.txt", drift=0.9, **QUICK)
    assert new[ABSENT] == pytest.approx(outside[ABSENT], rel=1e-4) and new.counts is None
    assert np.linalg.norm(new[name(0)]) == pytest.approx(np.linalg.norm(outside[name(0)]), rel=1e-4)
    assert topic_of(ours, new["newcomer"] / 40 - 0.2) == 0 and new["newcomer"].mean() == pytest.approx(8, abs=3)
    assert (new[SHIFTED.upper()] == new[SHIFTED]).all() and topic_of(ours, new[SHIFTED] / 40 - 0.2) == 2
    new.save(tmp_path / "again.vec")  # the phrase has one row, or two would be spelled alike here


@pytest.mark.parametrize("method", METHODS)
def test_a_few_lines_are_enough_and_spoil_nothing(start, method):
    new = gramvec.train([f"{name(0)} newcomer {name(16)} {name(24)}"] * 6, init=start, method=method, threads=1)
    old = gramvec.load(start)
    assert min(new.unit[new.index[token]] @ old[token] for token in old) > 0.9
    assert topic_of(old, new["newcomer"]) == 0


def test_merging_is_the_naive_blend(tmp_path):
    draw = np.random.default_rng(1)
    old = Vectors(["a", "b", "c", "d"], draw.normal(size=(4, 5)), counts=[900, 99, 9, 5])
    new = Vectors(
        ["c", "e", "a", "b"], draw.normal(size=(4, 5)), counts=[299, 50, 19, 9], meta={"settings": {}, "phrases": {}}
    )
    old.save(tmp_path / "old.safetensors")
    new.save(tmp_path / "new.safetensors")
    files = {"trained": tmp_path / "new.safetensors", "start": tmp_path / "old.safetensors"}
    merge_with_start(tmp_path / "out.safetensors", Job(), **files, name="old", drift=0.6)
    merged = gramvec.load(tmp_path / "out.safetensors")

    before, after = old.unit[:3], new.unit[[2, 3, 0]]
    say_old, say_new = np.array([901 / 1001, 0.5, 10 / 110]), np.array([20 / 120, 10 / 110, 0.75])
    centres = [np.average(side, 0, say_old * say_new) for side in (before, after)]
    spreads = [
        np.linalg.norm(side - centre, axis=1) @ (say_old * say_new)
        for side, centre in zip((before, after), centres, strict=True)
    ]
    after = (after - centres[1]) * spreads[0] / spreads[1] + centres[0]
    after /= np.linalg.norm(after, axis=1)[:, None]
    blend = 0.4 * say_old[:, None] * before + 0.6 * say_new[:, None] * after
    assert merged.tokens == ["a", "c", "b", "e", "d"] and merged.counts.tolist() == [919, 308, 108, 50, 5]
    expected = blend * (old.norms[:3] / np.linalg.norm(blend, axis=1))[:, None]
    assert np.array([merged[token] for token in "abc"]) == pytest.approx(expected, abs=1e-5)


def test_groups_can_be_compared_in_an_adapted_model(start):
    texts = {"old": topical_text(1000).splitlines(), "new": new_text()}
    comparison = gramvec.compare(texts, init=start, **QUICK)
    assert SHIFTED in comparison.shifts().term.head(3).tolist() and comparison["new"].dim == 24


def test_slips_are_named(start, tmp_path):
    gramvec.load(start).save(tmp_path / "v.vec")
    slips = [
        ({"init": start, "dim": 200}, "24 dimensions, not 200"),
        ({"init": tmp_path / "v.vec", "dim": 200}, "24 dimensions, not 200"),
        ({"init": tmp_path / "gone.vec"}, "gone.vec is not a file"),
        ({"init": "glove-6b-50"}, "did you mean 'glove-6b-50d'"),
        ({"drift": 0.1}, "drift needs init"),
        ({"init": start}, "none of this text's words"),
    ]
    for settings, message in slips:
        with pytest.raises(GramvecError, match=message):
            gramvec.train(["совсем другие слова"] * 20, **settings)


def test_a_released_file_serves_as_a_start(data):
    if not (files := list(data.parent.glob("released/format-1/*.safetensors"))):
        pytest.skip("no model of release 0.1.0 lies beside the data folder")
    old = gramvec.load(files[0])
    new = gramvec.train([" ".join([*old.tokens[:5], "newcomer"])] * 20, init=files[0], threads=1)
    assert set(new) >= {*old, "newcomer"} and (new[old.tokens[-1]] == old[old.tokens[-1]]).all()
