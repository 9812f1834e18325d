import numpy as np
import pytest
from scipy.stats import spearmanr

from gramvec.evaluation.datasets import Pair
from gramvec.evaluation.jackknife import jackknife
from gramvec.papers.claims import PAPERS, judge_claims
from gramvec.report.tables import write_csv
from gramvec.report.verdicts import Verdict, margin_of_lead
from gramvec.vectors.vectors import Vectors

HOLDS, FAILS, UNCLEAR, UNTESTED = Verdict


def verdicts(folder, source, records):
    kind, name = source.split("/")
    write_csv(folder / "made.csv", [{"origin": "measured"} | record for record in records])
    files = {"tables": {}, "figures": {}} | {kind: {name: folder / "made.csv"}}
    return [claim.verdict for claim in judge_claims(**files)]


def test_the_margin_of_a_lead_is_as_wide_as_the_lead_varies():
    """Two like models, on fresh pairs each time."""
    draw, leads, margins = np.random.default_rng(0), [], []
    words = [f"w{number}" for number in range(400)]
    for _ in range(40):
        truth = draw.normal(size=(400, 5))
        shared = truth + 0.6 * draw.normal(size=truth.shape)
        models = [Vectors(words, shared + 0.2 * draw.normal(size=truth.shape)) for _ in range(2)]
        pairs = [Pair(words[at], words[at + 1], truth[at] @ truth[at + 1]) for at in range(0, 400, 2)]
        rhos = [spearmanr([p.score for p in pairs], (m.unit[::2] * m.unit[1::2]).sum(axis=1))[0] for m in models]
        leads.append(rhos[0] - rhos[1])
        margins.append(margin_of_lead(*([jackknife(model, {"set": pairs})["set"]] for model in models)))
    assert np.mean(margins) == pytest.approx(1.96 * np.std(leads), rel=0.3)


def test_a_margin_needs_every_part():
    assert margin_of_lead([[0.5, None, 0.4]], [[0.5, 0.3, 0.4]]) is None
    assert margin_of_lead([[0.5, 0.3]], []) is None


@pytest.mark.parametrize(
    ("gram", "covered", "verdict"),
    [(48, 10_000, HOLDS), (40, 10_000, FAILS), (45, 10_000, UNCLEAR), (48, 200, UNCLEAR), (90, 50, UNTESTED)],
)
def test_harm_to_analogies_is_judged_at_the_largest_size(tmp_path, gram, covered, verdict):
    rows = [("Gram", 50, 1), ("Gram", 100, gram), ("Words only", 50, 60), ("Words only", 100, 50)]
    records = [{"model": model, "dim": dim, "total_top1": score, "covered": covered} for model, dim, score in rows]
    records.append({"model": "Gram", "origin": "published", "dim": 300, "total_top1": 99})
    by_size = UNTESTED if verdict == UNTESTED else HOLDS
    assert verdicts(tmp_path, "tables/gram-1-analogy", records) == [verdict, by_size]


@pytest.mark.parametrize(("rho", "coverage", "verdict"), [(0.53, 90, HOLDS), (0.51, 90, UNCLEAR), (0.9, 5, UNTESTED)])
def test_similarity(tmp_path, rho, coverage, verdict):
    records = [
        {"model": "Gram", "dim": 50, "set": "men", "rho": 0.1, "coverage": coverage},
        {"model": "Gram", "dim": 50, "set": "mean", "rho": rho, "margin": 0.02},
        {"model": "Words only", "dim": 50, "set": "mean", "rho": 0.5},
    ]
    assert verdicts(tmp_path, "tables/gram-2-similarity", records) == [verdict]


@pytest.mark.parametrize(("cosines", "verdict"), [([0.5, 0.4, 0], HOLDS), ([0.5, 0], UNCLEAR), ([0.2], FAILS)])
def test_a_claim_by_example_needs_most_examples(tmp_path, cosines, verdict):
    points = [("center", 1), ("center part", 0.1), ("center part", 0.3), *(("synonym", cosine) for cosine in cosines)]
    records = [{"term": "x", "role": role, "cosine_to_center": cosine} for role, cosine in points]
    assert verdicts(tmp_path, "figures/gram-2-phrase-pca", records) == [verdict]


def test_only_a_terms_own_synset_counts(tmp_path):
    for own_sense, verdict in [(1, HOLDS), (0, FAILS)]:
        records = [{"term": "acids", "neighbor": "x.n.01", "kind": "synset", "own_sense": own_sense}]
        assert verdicts(tmp_path, "tables/gram-5-neighbors", records) == [verdict]


def test_sentiment_allows_for_the_spread_of_seeds(tmp_path):
    for spread, verdict in [(0.1, HOLDS), (9, UNCLEAR)]:
        common = {"tokenization": "gram", "dim": 50, "test": 2000, "seeds": 3, "spread": spread, "coverage": 95}
        records = [common | {"model": "Gram", "accuracy": 46}, common | {"model": "Random", "accuracy": 40}]
        assert verdicts(tmp_path, "tables/gram-3-sentiment", records) == [verdict]


def test_a_rate_picked_on_the_dev_split_goes_before_one_that_flatters(tmp_path):
    def rows(picked_on, men, lead):
        return [
            {"model": model, "picked_on": picked_on, "set": name, "rho": 0.6 + gain, "margin": 0.01, "coverage": 90}
            for model, gain in [("CBOW baseline", 0), ("Definitions and synonyms", lead), ("Lists", 0.005)]
            for name in ("ws-353-all", men)
        ]

    source, flattering = "tables/salience-2-similarity", rows("test set", "men", 0.05)
    assert verdicts(tmp_path, source, flattering) == [HOLDS, HOLDS, UNCLEAR, UNCLEAR]
    assert verdicts(tmp_path, source, flattering + rows("men-dev", "men-test", -0.05))[:2] == [FAILS, FAILS]


@pytest.mark.parametrize("source", sorted({source for claims in PAPERS.values() for _, source, _ in claims}))
def test_an_empty_table_tests_nothing(tmp_path, source):
    assert set(verdicts(tmp_path, source, [])) == {UNTESTED}
