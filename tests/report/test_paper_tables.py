"""Each table's stage, on scores whose summary is known."""

import csv
import json

import pytest
from scipy.stats import binomtest

from gramvec.job import Job
from gramvec.papers.evidence import published
from gramvec.papers.gram.analogy_tables import table_analogy, table_combined, wilson
from gramvec.papers.gram.sentiment_table import table_sentiment
from gramvec.papers.gram.similarity_table import table_similarity
from gramvec.papers.salience.lists_table import evenly_spaced
from gramvec.papers.salience.salience_table import table_salience
from gramvec.papers.salience.sweep_figures import figure_rates
from gramvec.report.records import SET_TITLES, first, scored_by_all
from gramvec.report.scores_table import table_scores

OURS = [{"model": "Gram", "origin": "measured"}]


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / f"input-{len(list(tmp_path.iterdir()))}"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    return write


@pytest.fixture
def make(tmp_path):
    def make(stage, **arguments):
        """The rows of the .csv, and the lines of the .md without their padding."""
        stage(tmp_path / "out.csv", Job(), notes=[], **arguments)
        with (tmp_path / "out.csv").open(encoding="utf-8") as file:
            lines = (tmp_path / "out.md").read_text(encoding="utf-8").splitlines()
            return list(csv.DictReader(file)), [" ".join(line.split()) for line in lines]

    return make


def measured(rhos=(), **more):
    sets = [
        {"set": name, "pairs": 200, "covered": 150 * (rho is not None), "rho": rho, **more}
        for name, rho in dict(rhos).items()
    ]
    analogies = [
        {"set": "google-analogies", "section": name, "questions": 2 * size, "covered": size, "top1": top, "top10": 90}
        for name, size, top in [("semantic", 100, 80.0), ("syntactic", 300, 40.0), ("total", 400, 50.0)]
    ]
    grams = {"text_in_phrases": 0.25, "vocabulary_in_phrases": 0.4, "by_length": [600, 300, 70, 30]}
    facts = {"dim": 100, "vocabulary": 1000, "words": 65_050_000, "grams": grams}
    facts |= {"jackknife": {name: [rho] * 20 for name, rho in dict(rhos).items()}}
    return facts | {"similarity": sets, "found": [], "phrases": [], "analogies": analogies}


@pytest.mark.parametrize(("right", "trials"), [(0, 30), (7, 10), (9033, 19544)])
def test_wilson_equals_scipy(right, trials):
    expected = binomtest(right, trials).proportion_ci(method="wilson")
    assert wilson(100 * right / trials, trials) == pytest.approx([100 * bound for bound in expected], abs=1e-3)


def test_analogies_stand_beside_the_published_rows(make, write):
    rows, lines = make(table_analogy, scores=[write(measured())], rows=OURS, published=published("gram"))
    assert (
        "| Gram | 65M | 100 | 1,000 | 50.0% | 80.00 | 90.00 | 40.00 | 90.00 | 50.00 | 90.00 | 45.1 to 54.9 |" in lines
    )
    assert (
        "| Gram (published) | 1.4B | 300 | 400,000 | 99.4% | 78.98 | 90.32 | 58.60 | 82.41 | 67.85 | 86.00 | – |"
        in lines
    )
    assert "| Gram | 25% | 40% | 30% | 10% |" in lines
    assert "## Phrase analogies" not in lines
    assert [row["origin"] for row in rows] == ["measured"] + ["published"] * 7


def test_each_ratio_has_its_own_row(make, write):
    ratio = write(
        "rule,set,section,questions,covered,top1,top10\n"
        "formula,google-analogies,total,800,400,11,22\ncode,google-analogies,total,800,400,33,\n"
    )
    glove = [{"model": "GloVe", "origin": "measured"}]
    rows, _ = make(table_combined, ratio=ratio, scores=[write(measured())], rows=glove, published=[])
    assert [(row["model"], row["dim"], row["total_top1"], row["total_top10"]) for row in rows] == [
        ("RATIO, as printed", "", "11", "22"),
        ("RATIO, as coded", "", "33", ""),
        ("GloVe", "100", "50.0", "90"),
    ]


def test_published_means_are_those_of_the_papers_table(make, write):
    model = write(measured(dict.fromkeys(SET_TITLES, 0.5)))
    figures = published("gram")["similarity"]
    _, lines = make(table_similarity, scores=[model], rows=OURS, published=figures, titles=SET_TITLES)
    assert "| Mean of 12 | 0.582 | 0.613 |" in lines


def test_means_leave_out_the_same_sets_for_every_model(make, write):
    model = write(measured({"men": 0.5, "rg-65": 0.7, "mc-30": None}, low=0.4, high=0.6))
    figures = published("gram")["similarity"]
    _, lines = make(table_similarity, scores=[model], rows=OURS, published=figures, titles=SET_TITLES)
    assert "| MEN | 0.500 ±0.100 (75%) | 0.681 | 0.702 |" in lines
    assert "| YP-130 | – | 0.454 | 0.465 |" in lines
    assert "| Mean of 2 | 0.600 | 0.686 | 0.700 |" in lines
    assert scored_by_all([measured({"men": 0.5, "rg-65": 0.7}), measured({"men": None, "rg-65": 0.1})]) == ["rg-65"]


def test_a_mean_has_the_margin_of_its_lead_over_words_only(make, write):
    gram = measured({"men": 0.5}) | {"jackknife": {"men": [0.49, 0.51] * 10}}
    models = [*OURS, {"model": "Words only", "origin": "measured"}]
    files, figures = [write(gram), write(measured({"men": 0.4}))], published("gram")["similarity"]
    rows, _ = make(table_similarity, scores=files, rows=models, published=figures, titles=SET_TITLES)
    assert [row["margin"] for row in rows if row["set"] == "mean"][:2] == ["0.0912", "0.0"]


def test_scores_average_over_sets_and_then_over_seeds(make, write):
    seeds = [
        write(measured({"men": rho, "rg-65": rho + 0.2, "men-test": 0.9}, unlinked=50, unlinked_rho=rho - 0.1))
        for rho in (0.4, 0.5, 0.6)
    ]
    _, lines = make(table_scores, scores={"mine": seeds}, titles=SET_TITLES)
    assert "| mine | 0.600 ±0.100 (75%) | 0.400 ±0.100 (25%) | 0.900 ±0.000 (75%) | 50.0 ±0.0 (50%) |" in lines


def test_a_study_without_models_says_so(make):
    assert make(table_scores, scores={}, titles=SET_TITLES) == (
        [],
        ["# Scores of the study's models", "", "- This study names no models of its own."],
    )


def test_sentiment_gives_the_spread_and_marks_a_stand_in(make, write):
    runs = "".join(f"{seed},2,800,200,50,90,3,70,{accuracy}\n" for seed, accuracy in enumerate([70, 72, 77]))
    path = write("seed,classes,train,test,dim,coverage,epoch,dev,accuracy\n" + runs)
    rows = [OURS[0] | {"tokenization": "gram"}]
    _, lines = make(table_sentiment, scores=[path], rows=rows, published=published("gram")["sentiment"])
    assert lines[2] == "## Measured, on a stand-in for SST"
    assert lines[4].endswith("| 2-class accuracy |")
    assert lines[6] == "| Gram | gram | 50 | 90.0% | 70.0 | 73.0 ±3.6 |"
    assert "| Gram 1.4B (published) | gram | 300 | 43.8 |" in lines


@pytest.fixture
def sweep(write):
    """Each set prefers another rate."""
    sets = ("ws-353-all", "men", "men-dev", "men-test")
    means = {
        ("baseline", 0): (0.5, 0.5, 0.5, 0.5),
        ("gcide", 0.001): (0.70, 0.61, 0.62, 0.63),
        ("gcide", 0.01): (0.60, 0.71, 0.52, 0.83),
        ("gcide", 0.1): (0.55, 0.51, 0.72, 0.53),
    }
    return write(
        [
            {"knowledge": knowledge, "dim": 9, "rate": rate, "set": name, "pairs": 9, "covered": 9, "rho": rho + noise}
            | {"jackknife": [rho + rate, rho - rate] * 10}
            for (knowledge, rate), rhos in means.items()
            for name, rho in zip(sets, rhos, strict=True)
            for noise in (-0.01, 0, 0.01)
        ]
    )


def test_the_rate_from_the_dev_split_ignores_the_test_scores(make, sweep):
    _, lines = make(table_salience, scores=sweep, published=published("salience")["similarity"])
    assert "| Definitions and synonyms | 0.700 ±0.010 | 0.001 | 0.710 ±0.010 | 0.01 |" in lines
    assert "| Definitions and synonyms | 0.1 | 0.720 ±0.010 | 0.530 ±0.010 | 0.550 ±0.010 |" in lines
    assert "| Lists (published) | 0.693 | 0.04 | 0.749 | 0.02 |" in lines


def test_the_figure_marks_the_same_rates(make, sweep):
    rows, _ = make(figure_rates, scores=sweep, name="men", title="MEN", form="lemma form")
    marked = [(row["set"], row["rate"], row["picked_on"]) for row in rows if row["picked_on"]]
    assert marked == [("men", "0.01", "men"), ("men-test", "0.1", "men-dev")]
    assert first(rows, knowledge="baseline", set="men")["spread"] == "0.01"
    assert float(first(rows, rate="0.01", set="men")["margin"]) == pytest.approx(2.093 * 0.01 * 19**0.5, abs=1e-4)


def test_examples_are_spread_over_all_lists():
    assert evenly_spaced(100, 2) == [25, 75]
    assert evenly_spaced(2, 6) == [0, 1]
    assert evenly_spaced(0, 6) == []
