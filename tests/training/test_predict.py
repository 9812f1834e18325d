import hashlib
import os
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest
from stages import JOB, lattice_of, name, tiles_of, tokens_of, topic_purity, topical_text

import gramvec
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.kernels.alias import alias_table
from gramvec.settings import Model
from gramvec.training import epochs
from gramvec.training.glove.fit import fit_glove
from gramvec.training.word2vec.predict import PairSource, Trainer, fit_predictive

MODEL = Model(dim=70, negatives=10, epochs=5, rate=0.05, sample=0, window=5)


@pytest.fixture(scope="module")
def lattice(tmp_path_factory):
    return lattice_of(tmp_path_factory.mktemp("predict"), topical_text(), ranking="frequency", phrase_share=0.1)


@pytest.fixture(scope="module")
def large_lattice(tmp_path_factory):
    """Enough words and text for rounds of many batches."""
    return lattice_of(tmp_path_factory.mktemp("large"), topical_text(60_000, words=8000), phrases=False)


def digest(result):
    return hashlib.sha256(b"".join(np.asarray(part).tobytes() for part in result)).hexdigest()


@pytest.mark.parametrize("method", ["cbow", "skipgram"])
def test_learns_topics_with_the_same_bytes_on_any_threads(lattice, method):
    model = MODEL.model_copy(update={"method": method})
    results = [fit_predictive(lattice, model, [], Job(threads=threads)) for threads in (1, 2, 3, 8)]
    assert len(set(map(digest, results))) == 1
    inputs, _, losses = results[0]
    assert inputs.shape[1] == 70
    assert losses[-1] < losses[0] < 11 * np.log(2)
    assert topic_purity(lattice.tokens, inputs) > 0.95


@pytest.mark.parametrize("method", ["cbow", "skipgram"])
def test_rounds_of_many_batches_give_the_same_bytes_and_learn(large_lattice, method):
    lattice = large_lattice
    model = MODEL.model_copy(update={"method": method, "dim": 20, "epochs": 2, "negatives": 5})
    trainer = Trainer(lattice, model, [], threads=1)
    assert np.diff(trainer.plans(1, trainer.pieces_by_chunk(1), 0)[0].rounds.first_batches).min() >= 8
    results = [fit_predictive(lattice, model, [], Job(threads=threads)) for threads in (1, 2, 5)]
    assert len(set(map(digest, results))) == 1
    assert topic_purity(lattice.tokens, results[0][0]) > 0.95


def test_pairs_pull_words_together(lattice):
    pairs = np.array([[lattice.tokens.index(name(n + side)) for side in (0, 1)] for n in range(0, 80, 2)], np.int32)
    source = PairSource("own", np.r_[pairs, pairs[:, ::-1]], alias_table(np.ones(80)), 0.05, 0.3)

    def closeness(sources):
        inputs = fit_predictive(lattice, MODEL.model_copy(update={"pair_scoring": "input"}), sources, JOB)[0]
        unit = inputs / np.linalg.norm(inputs, axis=1, keepdims=True)
        return (unit[pairs[:, 0]] * unit[pairs[:, 1]]).sum(axis=1).mean()

    assert closeness([source]) > closeness([]) + 0.2


@pytest.mark.parametrize("scoring", ["input", "output"])
def test_a_short_list_that_is_drawn_again_and_again_does_no_harm(large_lattice, scoring):
    members = [large_lattice.tokens.index(name(8 * number)) for number in range(40)]
    pairs = np.array(list(permutations(members, 2)), np.int32)
    source = PairSource("lists", pairs, alias_table(np.ones(len(pairs))), 0.1, 0.3)
    model = MODEL.model_copy(update={"dim": 20, "epochs": 8, "pair_scoring": scoring})
    inputs, _, _ = fit_predictive(large_lattice, model, [source], JOB)
    assert np.abs(inputs).max() < 8
    assert topic_purity(large_lattice.tokens, inputs) > 0.95


def test_pairs_at_rate_zero_leave_the_text_s_training_as_it_was(lattice):
    source = PairSource("own", np.array([[0, 1]], np.int32), alias_table(np.ones(1)), 0.0, 0.3)
    assert digest(fit_predictive(lattice, MODEL, [source], JOB)) == digest(fit_predictive(lattice, MODEL, [], JOB))


UNSTABLE = {
    "100 words": lambda: topical_text(15_000, words=104),
    "two words": lambda: "a b a a b\n" * 5000,
    "a run of four words": lambda: topical_text(5000) + "p q r s " * 500 + "\n" + topical_text(5000, seed=1),
}


@pytest.mark.parametrize("method", ["cbow", "skipgram"])
@pytest.mark.parametrize("case", UNSTABLE)
def test_as_stable_as_gensim(gensim, tmp_path, case, method):
    text, shared = UNSTABLE[case](), {"window": 8, "sample": 0, "epochs": 2, "min_count": 1}
    model = Model(method=method, dim=48, rate=0.05, negatives=10, **shared)
    ours = fit_predictive(lattice_of(tmp_path, text, phrases=False), model, [], JOB)
    lines = [line.split() for line in text.splitlines()]
    theirs = gensim.Word2Vec(
        lines, vector_size=48, alpha=0.05, negative=10, sg=method == "skipgram", workers=1, **shared
    )
    assert max(np.abs(ours[0]).max(), np.abs(ours[1]).max()) < 2 * np.abs([theirs.wv.vectors, theirs.syn1neg]).max()


def test_lines_with_one_known_word_are_an_error(tmp_path):
    text = "".join(f"{'abc'[line % 3]} rare{line}\n" for line in range(150))
    with pytest.raises(GramvecError, match="share a window"):
        fit_predictive(lattice_of(tmp_path, text, min_count=2), MODEL, [], JOB)


@pytest.mark.parametrize("method", ["cbow", "skipgram"])
@pytest.mark.parametrize("change", [{"rate": 0.2}, {"window": 50}, {"negatives": 50, "rate": 0.1}])
def test_bold_settings_still_learn(tmp_path, method, change):
    lattice = lattice_of(tmp_path, topical_text(200, length=200), phrases=False)
    inputs, _, _ = fit_predictive(lattice, MODEL.model_copy(update={"method": method, **change}), [], JOB)
    assert topic_purity(lattice.tokens, inputs) > 0.9


@pytest.mark.parametrize("method", ["cbow", "glove"])
def test_resuming_gives_the_same_bytes(tmp_path, lattice, monkeypatch, caplog, method):
    tiles = tiles_of(tmp_path, tokens_of(tmp_path, topical_text(300)), 5)

    def fit(threads, identity="same", seed=1):
        model, job = (
            MODEL.model_copy(update={"x_max": 5, "seed": seed}),
            Job(threads, 1 << 30, tmp_path / "state", identity),
        )
        result = fit_glove(tiles, model, job) if method == "glove" else fit_predictive(lattice, model, [], job)
        job.checkpoint.unlink(missing_ok=True)  # as after any finished stage
        return digest(result)

    def stopped(**arguments):
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(epochs, "_CHECKPOINT_SECONDS", 0)
            patch.setattr(epochs, "_check", lambda losses, _: 1 / (3 - len(losses)))
            fit(1, **arguments)

    whole = fit(2, "first")
    stopped()
    with caplog.at_level("INFO", "gramvec"):
        assert fit(2) == whole
    assert "after epoch 2" in caplog.text
    stopped(identity="other", seed=2)
    assert fit(2) == whole
    stopped()
    os.truncate(tmp_path / "state", 5000)  # as a machine's crash can leave it
    assert fit(2) == whole


TRAIN_ALL = """
import sys, gramvec
for method in ("glove", "cbow", "skipgram"):
    knowledge = [] if method == "glove" else ["pairs.tsv"]
    vectors = gramvec.train("text.txt", method=method, dim=40, epochs=3, knowledge=knowledge)
    vectors.save(f"{sys.argv[1]}-{method}.safetensors")
"""


@pytest.mark.slow
@pytest.mark.skipif(os.uname().machine != "x86_64", reason="AVX2 is an x86 feature")
def test_same_bytes_on_avx2_alone_and_with_plain_arithmetic(tmp_path):
    (tmp_path / "text.txt").write_text(topical_text(4000) + "give up, wa\n" * 19)
    (tmp_path / "pairs.tsv").write_text("wa\twb\nwc\twd\n")
    older = {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+fma",
        "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
        "GRAMVEC_CACHE": str(tmp_path / "cache"),
    }
    plain = older | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "+fma"}  # as on processors other than x86
    for label, changes in (("native", {}), ("avx2", older), ("plain", plain)):
        subprocess.run([sys.executable, "-c", TRAIN_ALL, label], cwd=tmp_path, env=os.environ | changes, check=True)
    for method in ("glove", "cbow", "skipgram"):
        native, avx2, plain = (tmp_path / f"{label}-{method}.safetensors" for label in ("native", "avx2", "plain"))
        assert native.read_bytes() == avx2.read_bytes() == plain.read_bytes()
        assert "give up" in gramvec.load(avx2)
