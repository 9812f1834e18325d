import subprocess
import sys

import numpy as np
import pytest

import gramvec
from gramvec import GramvecError, Vectors

TOKENS = ["the", "give", "up", "give up", "quit", "new york", "new york city", "city", "covid-19", "<NN>", "go.v.01"]


def random_vectors(tokens=TOKENS, normalize="words", dim=8, **columns):
    matrix = np.random.default_rng(1).normal(size=(len(tokens), dim))
    return Vectors(tokens, matrix, meta=normalize and {"settings": {"normalize": normalize}}, **columns)


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("Give  Up", "give up"),
        ("give_up", "give up"),
        ("COVID-19", "covid-19"),
        ("ｑｕｉｔ", "quit"),
        ("city's", "city"),
        ("<NN>", "<NN>"),
        ("go.v.01", "go.v.01"),
    ],
)
def test_lookup_uses_the_models_normalising(text, token):
    vectors = random_vectors()
    assert text in vectors
    assert (vectors[text] == vectors.matrix[TOKENS.index(token)]).all()


def test_an_unnormalised_model_keeps_case_and_underscores():
    vectors = random_vectors(["Apple", "a_b", "a b", "c_d", "e f"], "none")
    assert [vectors.find(text) for text in ("Apple", "apple", "a_b", "a b", "c d", "e_f")] == [0, None, 1, 2, 3, 4]


def test_outside_vectors_match_exactly_then_by_the_first_row_in_lower_case():
    vectors = random_vectors(["Apple", "apple", "masse", "straße", "kır", "New York"], None)
    assert [vectors.find(text) for text in ("Apple", "apple", "APPLE", "new_york")] == [0, 1, 0, 5]
    assert [vectors.find(text) for text in ("Maße", "Straße", "kir", "Kır")] == [None, 3, None, 4]


def test_an_unknown_word_is_a_key_error_with_near_spellings():
    vectors = random_vectors()
    with pytest.raises(KeyError) as caught:
        vectors["qiut"]
    assert isinstance(caught.value, GramvecError)
    assert str(caught.value) == "'qiut' is not in the vocabulary; did you mean 'quit'?"
    assert not any(text in vectors for text in ("qiut", "", "...", 3))


def test_changing_a_looked_up_vector_leaves_the_model_alone():
    vectors = random_vectors()
    vectors["quit"][:] = 0
    assert vectors["quit"].all()


def test_queries_agree_with_gensim(gensim):
    vectors = random_vectors([f"w{row}" for row in range(300)], dim=20)
    peer = vectors.to_gensim()
    for ours, theirs in [
        (vectors.neighbors("w7"), peer.most_similar("w7")),
        (vectors.neighbors(vectors["w7"] * 3, n=4), peer.similar_by_vector(vectors["w7"], topn=4)),
        (vectors.analogy("w1", "w2", "w3", n=5), peer.most_similar(["w2", "w3"], ["w1"], topn=5)),
    ]:
        assert [token for token, _ in ours] == [token for token, _ in theirs]
        assert [cosine for _, cosine in ours] == pytest.approx([cosine for _, cosine in theirs], abs=1e-6)
    assert vectors.similarity("w1", "w2") == pytest.approx(peer.similarity("w1", "w2"), abs=1e-6)


def test_neighbors_by_kind():
    vectors = random_vectors()
    assert {token for token, _ in vectors.neighbors("give up", 99, "phrase")} == {"new york", "new york city"}
    assert {token for token, _ in vectors.neighbors("up", kind=["tag", "synset"])} == {"<NN>", "go.v.01"}
    assert random_vectors(["a", "b"]).neighbors("a", kind="phrase") == []


def test_ties_go_to_the_earlier_row_and_zeros_have_no_direction():
    vectors = Vectors(["a", "zero", "b", "c", "d"], [[1, 0], [0, 0], [2, 0], [1, 0], [4, 0]])
    assert vectors.neighbors("a", n=2) == [("b", 1), ("c", 1)]
    assert vectors.neighbors("a")[-1] == ("zero", 0)
    assert vectors.similarity("a", "zero") == 0
    assert vectors.unit.tolist() == [[1, 0], [0, 0], [1, 0], [1, 0], [1, 0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda vectors: vectors.neighbors("up", kind="phrases"), "unknown kind 'phrases'"),
        (lambda vectors: vectors.neighbors("up", n=0), "at least 1"),
        (lambda vectors: vectors.neighbors([1.0]), "vector of 8 finite numbers"),
        (lambda vectors: vectors.embed(["up", float("nan")]), "text 1 is not a string"),
        (lambda vectors: Vectors(["a"], vectors.matrix), "1 tokens do not fit"),
        (lambda vectors: Vectors(TOKENS, vectors.matrix, counts=[1]), "do not fit counts"),
        (lambda vectors: Vectors(["a", "b", "a"], vectors.matrix[:3])["a"], "row 0 and row 2"),
        (lambda vectors: Vectors(["a", "b"], [[1], [np.nan]]).neighbors("a"), "'b'.*finite"),
    ],
)
def test_bad_calls_name_the_cause(call, message):
    with pytest.raises(GramvecError, match=message):
        call(random_vectors())


def test_a_query_says_when_it_answers_for_another_word(caplog):
    vectors = random_vectors(["c", "java"], "letters")
    vectors.neighbors("C#")
    assert "'C#' is not in the vocabulary, so this answers for 'c'" in caplog.text


def test_the_phrase_table_lists_every_phrase():
    table = random_vectors(counts=range(11), scores=np.arange(11) / 2).phrases()
    assert table.to_dict("list") == {
        "phrase": ["give up", "new york", "new york city"],
        "words": [2, 2, 3],
        "count": [3, 5, 6],
        "score": [1.5, 2.5, 3],
    }
    assert random_vectors().phrases()["count"].isna().all()
    assert random_vectors(["a"]).phrases().empty


def test_gensim_gets_phrases_and_counts(gensim):
    vectors = random_vectors(counts=range(11))
    peer = vectors.to_gensim()
    assert (peer["new_york"] == vectors["new york"]).all()
    assert peer.get_vecattr("new_york", "count") == 5


def test_projector_files_line_up(tmp_path):
    vectors = random_vectors(["a\tb", "=1+1", "give up", "cut"], counts=[9, 8, 7, 6])
    (tmp_path / "events").touch()
    vectors.to_projector(tmp_path, limit=3)
    assert (np.loadtxt(tmp_path / "vectors.tsv", np.float32, delimiter="\t") == vectors.matrix[:3]).all()
    labels = "token\tkind\tcount\na\\tb\tword\t9\n=1+1\tword\t8\ngive up\tphrase\t7\n"
    assert (tmp_path / "metadata.tsv").read_text() == labels
    assert {path.name for path in tmp_path.iterdir()} >= {"events", "projector_config.pbtxt"}


def test_loading_and_querying_import_nothing_heavy(tmp_path):
    random_vectors().save(tmp_path / "v.safetensors")
    script = "import gramvec, sys; gramvec.load(sys.argv[1]).neighbors('Give up'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path / "v.safetensors"], text=True).split()
    assert "gramvec.text.normalize" in modules
    assert not {"numba", "pandas", "pyarrow", "scipy"} & set(modules)


def test_the_package_offers_its_public_names():
    assert all(callable(getattr(gramvec, name)) for name in gramvec.__all__)
    assert not hasattr(gramvec, "trian")
