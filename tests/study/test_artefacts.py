import csv
import random

import pytest

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.pipeline.run import run
from gramvec.pipeline.step import in_dependency_order
from gramvec.study import artefacts
from gramvec.study.settings import StudySettings
from gramvec.study.study import Study

EVERYTHING = artefacts.TABLES | artefacts.FIGURES


@pytest.fixture
def study(tmp_path):
    """Studies of a small text in a language that no test set, dictionary or tagger knows."""
    rng = random.Random(0)
    words = ["".join(rng.choices("бвгджзклмнаеиоу", k=5)) for _ in range(300)]
    lines = (" ".join(rng.choices(words, [1 / rank for rank in range(1, 301)], k=20)) + ".\n" for _ in range(1000))
    (tmp_path / "text.txt").write_text("".join(lines), encoding="utf-8")
    base = {"name": "test", "packaged": True, "corpus": str(tmp_path / "text.txt")}
    return lambda **settings: Study(StudySettings.of(base | settings))


def trained(*goals):
    return [
        step.params["model"]
        for step in in_dependency_order(goals)
        if step.stage.startswith("training.") and "model" in step.params
    ]


def test_the_papers_have_seven_tables_and_six_figures():
    papers = [*artefacts.GRAM_PAPER, *artefacts.SALIENCE_PAPER]
    assert [sum(name in kind for name in papers) for kind in (artefacts.TABLES, artefacts.FIGURES)] == [7, 6]


def test_the_default_sweeps_are_the_papers_and_share_their_models(study):
    plan = study(seeds=[1, 2])
    models = trained(*(EVERYTHING[name](plan) for name in artefacts.SALIENCE_PAPER))
    rates = [0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1]
    expected = {(name, 200, rate) for name in ("gcide", "lists") for rate in rates}
    expected |= {("gcide", dim, 0.01) for dim in range(50, 501, 50)}
    assert {(*model.knowledge, model.dim, model.pair_rate) for model in models if model.knowledge} == expected
    assert len(models) == 2 * (len(expected) + 1)
    assert {(model.window, model.negatives, model.epochs, model.rate) for model in models} == {(8, 10, 3, 0.05)}


def test_an_override_reaches_every_variant_but_cannot_blur_them(study):
    plan = study(gram={"dims": [30], "model": {"epochs": 7, "ranking": "association", "phrases": True}})
    models = trained(artefacts.TABLES["gram-1-analogy"](plan))
    assert [(model.epochs, model.phrases, model.ranking, model.target) for model in models] == [
        (7, True, "association", "log1p"),
        (7, True, "frequency", "log"),
        (7, False, "association", "log1p"),
    ]


def test_the_appendix_uses_lesk_and_the_papers_sizes_unless_told_otherwise(study):
    def chosen(**appendix):
        steps = in_dependency_order([artefacts.TABLES["gram-5-neighbors"](study(gram={"appendix": appendix}))])
        params = {key: value for step in steps for key, value in step.params.items()}
        return params["disambiguator"], params["total"], params["synsets"]

    assert chosen() == ("lesk", 60_000, 20_000)
    assert chosen(disambiguator="wide", sizes={"grams": 500, "synsets": 90}) == ("wide", 500, 90)


def test_every_named_model_is_one_that_a_table_needs(study):
    plan = study()
    needed = {step.key for step in in_dependency_order([planned(plan) for planned in EVERYTHING.values()])}
    assert [name for name, step in artefacts.models(plan).items() if step.key not in needed] == []


def test_notes_name_stand_ins_and_absent_sets(study):
    params = artefacts.TABLES["gram-2-similarity"](study()).params
    assert "Stand-in for MEN (Bruni, Tran and Baroni 2014): words in their natural form, not lemmas." in params["notes"]
    assert any(note.startswith("Absent from this study: VERB-143, YP-130, BiRD.") for note in params["notes"])
    titles = [params["titles"][name] for name in ("men", "yp-130", "simlex-999")]
    assert titles == ["MEN (stand-in)", "YP-130 (absent)", "SimLex-999"]
    assert artefacts.FIGURES["salience-3-men"](study()).params["form"] == "natural form"


def test_all_models_are_scored_on_the_pairs_that_no_dictionary_links(study):
    table = artefacts.TABLES["scores"](study(models={"plain": {}, "wise": {"knowledge": ["english"]}}))
    plain, wise = (steps[0].inputs["linked"] for steps in table.inputs["scores"].values())
    assert plain == wise
    assert [step.needs[0].stage.partition(":")[2] for step in plain] == ["write_gcide", "write_wordnet"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"gram": {"model": {"epocs": 3}}}, "gram.model: unknown setting 'epocs'; did you mean 'epochs'"),
        ({"gram": {"model": {"dim": 3}}}, "'dim' differs between the paper's models"),
        ({"gram": {"outside": {"Mine": "nowhere.bin"}}}, "'nowhere.bin' is neither a file nor a source"),
        ({"salience": {"rates": []}}, "salience.rates"),
    ],
)
def test_bad_settings_are_named(study, settings, message):
    with pytest.raises(GramvecError, match=message):
        artefacts.TABLES["gram-1-analogy"](study(**settings))


@pytest.mark.slow
def test_a_corpus_in_another_language_gives_every_artefact_with_a_warning(study, data, tmp_path):
    small = {"dims": [4], "model": {"epochs": 2}}
    plan = study(
        data=str(data),
        models={"mine": {"dim": 4, "epochs": 1}},
        gram={**small, "sentiment_seeds": 1, "appendix": small},
        salience={**small, "dim": 4, "rates": [0.01]},
    )
    made = {name: run(planned(plan), tmp_path / "steps", Job()) for name, planned in EVERYTHING.items()}
    text = {name: path.with_suffix(".md").read_text(encoding="utf-8") for name, path in made.items()}
    scored = ["scores", "gram-1-analogy", "gram-2-similarity", "gram-3-sentiment", "gram-4-combined"]
    for name in [*scored, *artefacts.SALIENCE_PAPER[1:]]:
        assert "The vocabulary covers almost none of the test items" in text[name], name
    for name in ("gram-5-neighbors", "gram-1-tokenization", "gram-2-phrase-pca"):
        assert "not in the vocabulary" in text[name].lower(), name
    assert "No list was found" in text["salience-1-lists"]
    with made["gram-3-signals"].open(encoding="utf-8") as file:
        linked = {row["token"]: row["weight"] for row in csv.DictReader(file) if row["linked"] == "True"}
    assert linked == {"stalling": "1.0", "<VBG>": "1.0", "stall.v.06": "1.0", "stop.v.05": "0.5"}
