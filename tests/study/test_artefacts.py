import pytest

from gramvec.papers.evidence import set_titles
from gramvec.papers.recipe import Features
from gramvec.study import artefacts
from gramvec.study.keys import StudySettings
from gramvec.study.study import Study


def study(**settings):
    return Study(StudySettings.of({"name": "test", "packaged": True, "corpus": "text.txt"} | settings))


def test_the_papers_have_seven_tables_and_six_figures():
    papers = [*artefacts.GRAM_PAPER, *artefacts.SALIENCE_PAPER]
    assert [sum(name in kind for name in papers) for kind in (artefacts.TABLES, artefacts.FIGURES)] == [7, 6]


def test_the_default_sweeps_are_the_papers_and_share_their_models():
    models = [recipe.model for recipe in study(seeds=[1, 2]).salience.recipes.values()]
    rates = [0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1]
    expected = {(name, 200, rate) for name in ("gcide", "lists") for rate in rates}
    expected |= {("gcide", dim, 0.01) for dim in range(50, 501, 50)}
    assert {(*model.knowledge, model.dim, model.pair_rate) for model in models if model.knowledge} == expected
    assert len(models) == 2 * (len(expected) + 1)
    assert {(model.window, model.negatives, model.epochs, model.rate) for model in models} == {(8, 10, 3, 0.05)}


def test_an_override_reaches_every_variant_but_cannot_blur_them():
    recipes = study(gram={"dims": [30], "model": {"epochs": 7, "ranking": "association", "phrases": True}}).gram.recipes
    assert [(model.epochs, model.phrases, model.ranking, model.target) for model, *_ in recipes.values()] == [
        (7, True, "association", "log1p"),
        (7, True, "frequency", "log"),
        (7, False, "association", "log1p"),
    ]


@pytest.mark.parametrize(
    ("appendix", "features"),
    [
        ({}, Features("lesk", 20_000, 60_000)),
        ({"disambiguator": "wide", "sizes": {"grams": 500, "synsets": 90}}, Features("wide", 90, 500)),
    ],
)
def test_the_appendix_uses_lesk_and_the_papers_sizes_unless_told_otherwise(appendix, features):
    assert study(gram={"appendix": appendix}).runs["combined-200d"].features == features


def test_every_published_model_is_one_that_a_table_needs():
    whole = study()
    assert whole.wanted_models == [name for name, run in whole.runs.items() if run.published]


def test_notes_name_stand_ins_and_absent_sets():
    notes, titles = study().gram.similarity_notes(), set_titles(study().sources)
    assert "Stand-in for MEN (Bruni, Tran and Baroni 2014): words in their natural form, not lemmas." in notes
    assert any(note.startswith("Absent from this study: VERB-143, YP-130, BiRD.") for note in notes)
    assert [titles[name] for name in ("men", "yp-130", "simlex-999")] == [
        "MEN (stand-in)",
        "YP-130 (absent)",
        "SimLex-999",
    ]
    assert study().salience.men_form == "natural form"


def test_table_4s_baseline_is_trained_as_gloves_demo_whatever_the_overrides():
    runs = study(gram={"appendix": {"model": {"epochs": 2, "x_max": 99, "window": 7}}}).runs
    glove, combined = runs["appendix-glove-50d"].model, runs["combined-50d"].model
    assert (glove.x_max, glove.epochs, glove.rate, glove.target, glove.window) == (10, 15, 0.05, "log", 7)
    assert (combined.x_max, combined.epochs) == (99, 2)
