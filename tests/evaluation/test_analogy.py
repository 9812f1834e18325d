import numpy as np
import pytest
from scipy.sparse import csr_array
from stages import stage, tokens_of

from gramvec.evaluation import analogy
from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.datasets import Question
from gramvec.evaluation.ratio import ratio, score_ratio
from gramvec.evaluation.similarity import similarity
from gramvec.report.records import first, read_scores
from gramvec.sources.obtain import source_file
from gramvec.sources.origins import Sources
from gramvec.training.glove.cooccurrence import count_cooccurrence
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors


@pytest.fixture(scope="module")
def grid():
    """Word i.j is roughly row i plus column j, so that some questions are answered and some not."""
    random = np.random.default_rng(0)
    matrix = random.normal(size=(25, 1, 10)) + random.normal(size=(20, 10)) + 0.6 * random.normal(size=(25, 20, 10))
    vectors = Vectors([f"w{i}.{j}" for i in range(25) for j in range(20)], matrix.reshape(-1, 10))
    places = [(*random.choice(26, 2, replace=False), *random.choice(20, 2, replace=False)) for _ in range(400)]
    sections = ["family", "gram1-verbs", "currency", "gram2-nouns"]
    return vectors, [
        Question(sections[n // 100], f"w{i}.{j}", f"w{i}.{m}", f"w{k}.{j}", f"w{k}.{m}")
        for n, (i, k, j, m) in enumerate(places)
    ]


def total(table):
    row = table[table.section == "total"].iloc[0]
    return row.covered, round(row.top1 * row.covered / 100), round(row.top10 * row.covered / 100)


def naive(questions, index, scores_for):
    ranks = []
    for question in questions:
        if all(word in index for word in question[1:]):
            a, b, c, d = (index[word] for word in question[1:])
            scores = scores_for(a, b, c)
            ranks.append(np.inf if d in (a, b, c) else (np.delete(scores, [a, b, c, d]) >= scores[d]).sum())
    return len(ranks), sum(rank < 1 for rank in ranks), sum(rank < 10 for rank in ranks)


@pytest.mark.parametrize(("threads", "most_words"), [(1, 2048), (2, 2048), (5, 40)])
def test_top_1_and_10_equal_a_naive_search(grid, monkeypatch, threads, most_words):
    monkeypatch.setattr(analogy, "_MOST_WORDS", most_words)
    vectors, questions = grid
    odd = np.random.default_rng(1).choice(vectors.tokens[:12], size=(200, 4))  # poor answers and repeated words
    questions = questions + [Question("odd", *words) for words in odd]
    unit = vectors.unit.astype(float)
    expected = naive(questions, vectors.index, lambda a, b, c: unit @ (unit[b] - unit[a] + unit[c]))
    assert 0 < expected[1] < expected[2] < expected[0] < len(questions)
    assert total(analogies(vectors, {"set": questions}, threads=threads)) == expected


def test_an_answer_with_a_negative_score_can_come_first():
    vectors = Vectors(list("abcde"), [[1, 0], [1, 0], [1, 0], [-1, 1], [-1, 0]])
    assert total(analogies(vectors, {"set": [Question("", *"abcd")]})) == (1, 1, 1)


@pytest.mark.parametrize("restrict", [None, 300])
def test_each_section_equals_gensims_on_a_cased_model(gensim, grid, tmp_path, restrict):
    vectors, questions = grid
    random = np.random.default_rng(3)
    tokens = vectors.tokens + [token.upper() for token in vectors.tokens[::3]]
    matrix = np.r_[vectors.matrix, vectors.matrix[::3] + random.normal(size=vectors.matrix[::3].shape)]
    order = random.permutation(len(tokens))
    cased = Vectors([tokens[row] for row in order], matrix[order], kinds=["word"] * len(tokens))
    lines = [f": {q.section}\n" * (n % 100 == 0) + " ".join(q[1:]) + "\n" for n, q in enumerate(questions)]
    (tmp_path / "set.txt").write_text("".join(lines))
    _, theirs = cased.to_gensim().evaluate_word_analogies(tmp_path / "set.txt", restrict_vocab=restrict or 10**6)
    ours = analogies(cased, {"set": tmp_path / "set.txt"}, restrict).set_index("section")
    for section in theirs:
        row = ours.loc[section["section"].replace("Total accuracy", "total")]
        assert row.covered == len(section["correct"]) + len(section["incorrect"])
        assert row.top1 == pytest.approx(100 * len(section["correct"]) / row.covered)
    assert ours.covered["syntactic"] == ours.covered["gram1-verbs"] + ours.covered["gram2-nouns"]
    assert ours.covered["semantic"] == ours.covered["family"] + ours.covered["currency"]


def test_restricting_takes_the_commonest_words_and_no_phrases():
    tokens, matrix = ["a b", "rare", *"abcd"], [[0, 1], [0, 1], [1, 0], [1, 0], [0, 1], [1, 9]]
    vectors, sets = Vectors(tokens, matrix, counts=[9, 1, 5, 5, 5, 5]), {"set": [Question("", *"abcd")]}
    assert [total(analogies(vectors, sets, restrict))[1] for restrict in (None, 5, 4)] == [0, 0, 1]


@pytest.mark.parametrize("value", [0, 1])
def test_equal_vectors_answer_nothing(grid, value):
    vectors, questions = grid
    assert total(analogies(Vectors(vectors.tokens, np.full((500, 3), value)), {"set": questions}))[1:] == (0, 0)


def test_words_that_normalising_merges_are_not_covered():
    vectors = Vectors(["city", "bank", "x"], np.eye(3), meta={"settings": {"normalize": "words"}})
    table = analogies(vectors, {"set": [Question("all", "city", "city's", "bank", "bank's")]})
    assert table.covered.tolist() == [0, 0, 0, 0]
    assert table.top1.isna().all()


def test_ratio_equals_the_papers_formula_and_its_code():
    random, size = np.random.default_rng(4), 1100
    counts = random.poisson(0.02, (size, size)).astype(float)
    rows = random.integers(size, size=(150, 4))
    counts[rows[:, 2], rows[:, 3]] += random.integers(6, size=150)
    counts[rows[:, 0], rows[:, 3]] += random.integers(2, size=150)
    vocabulary = Vectors([f"w{n}" for n in range(size)], np.empty((size, 0)))
    questions = [Question("", *(f"w{n}" for n in row)) for row in rows]
    words = np.unique(rows)
    table = ratio(vocabulary, {"set": questions}, words, csr_array(counts[words]))
    x = counts + 1
    formula = naive(questions, vocabulary.index, lambda a, b, c: x[a, b] * x[c] / (x[a] * x[b, c]))
    code = naive(questions, vocabulary.index, lambda a, b, c: counts[a, b] + counts[c] - counts[a] - counts[b, c])
    assert formula != code
    assert (total(table[table.rule == "formula"]), total(table[table.rule == "code"])) == (formula, code)


def test_ratio_from_text(tmp_path):
    text = "athens greece\nathens city\noslo norway\noslo city\nrome italy\n" * 20
    (tmp_path / "set.txt").write_text("Athens Greece Oslo Norway\nAthens Greece Oslo Italy\nAthens Greece Oslo Peru\n")
    signals = tokens_of(tmp_path, text, phrases=False).folder
    bands = [stage(count_cooccurrence, tmp_path, signals=signals, window=5, band=0, bands=1)]
    questions = {"set": tmp_path / "set.txt"}
    scores = read_scores(stage(score_ratio, tmp_path, signals=signals, bands=bands, questions=questions))
    for rule in ("formula", "code"):
        row = first(scores, rule=rule, section="total")
        assert (row["questions"], row["covered"], row["top1"]) == (3, 2, 50)


@pytest.fixture(scope="module")
def packaged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    return lambda name: source_file(Sources(packaged=True), name, folder)


@pytest.fixture(scope="module")
def glove(packaged):
    return load(packaged("glove-6b-50d"))


@pytest.mark.slow
def test_glove_6b_50d_has_its_known_scores(glove, packaged):
    assert total(analogies(glove, {"google": packaged("google-analogies")}))[:2] == (19_544, 9033)
    assert similarity(glove, {"simlex": packaged("simlex-999")}).rho[0] == pytest.approx(0.265, abs=5e-4)


@pytest.mark.slow
def test_glove_6b_50d_has_its_known_score_on_men(data, glove):
    """The packaged MEN will not do: it is the natural form."""
    men = data / "eval/similarity/EN-MEN-TR-3k.txt"
    assert similarity(glove, {"men": men}).rho[0] == pytest.approx(0.652, abs=5e-4)
