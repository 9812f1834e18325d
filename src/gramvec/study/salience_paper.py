"""The salience paper: its two tables and three figures."""

from collections.abc import Iterable
from typing import NamedTuple

from gramvec.papers.salience.sweep import BASELINE, MEN, MEN_DEV, MEN_TEST, MODELS, SETS, WORDSIM
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.knowledge import dictionary_step, lists_step
from gramvec.pipeline.models import model_step
from gramvec.pipeline.recipes import SALIENCE
from gramvec.pipeline.step import Step
from gramvec.settings import Model, Reading
from gramvec.sources.catalogue import declared
from gramvec.study.evidence import artefact, citation, corpus_note, data_notes, present, published
from gramvec.study.study import Study

KNOWLEDGE = ("gcide", "lists")


class Run(NamedTuple):
    knowledge: str
    dim: int
    rate: float


def _corpus(study: Study) -> Corpus:
    return study.corpus_for("salience").first(study.settings.salience.max_tokens)


def _model(study: Study, run: Run, seed: int) -> Model:
    pairs = {} if run.knowledge == BASELINE else {"knowledge": [run.knowledge], "pair_rate": run.rate}
    return Model.of(SALIENCE | study.settings.salience.model | pairs | {"dim": run.dim, "seed": seed})


def _baseline(study: Study) -> Run:
    return Run(BASELINE, study.settings.salience.dim, 0)


def _rate_runs(study: Study) -> list[Run]:
    paper = study.settings.salience
    return [_baseline(study), *(Run(knowledge, paper.dim, rate) for knowledge in KNOWLEDGE for rate in paper.rates)]


def _dimension_runs(study: Study) -> list[Run]:
    paper = study.settings.salience
    return [_baseline(study), *(Run("gcide", dim, paper.rate) for dim in paper.dims)]


def models(study: Study) -> dict[str, Step]:
    """The baseline, and each kind of knowledge at the middle rate of its sweep; the other models are only scored."""
    paper = study.settings.salience
    middle = [Run(knowledge, paper.dim, paper.rates[len(paper.rates) // 2]) for knowledge in KNOWLEDGE]
    return {
        f"salience-{run.knowledge}": model_step(_corpus(study), _model(study, run, study.seeds[0]))
        for run in (_baseline(study), *middle)
    }


def _sweep_step(study: Study, runs: list[Run], sets: Iterable[str]) -> Step:
    corpus, seeded = _corpus(study), [(run, seed) for run in runs for seed in study.seeds]
    vectors = [model_step(corpus, _model(study, run, seed)) for run, seed in seeded]
    return Step(
        "report.measure:measure_sweep",
        {"vectors": vectors, "sets": present(study.sources, sets)},
        {"runs": [run._asdict() for run, _ in seeded]},
        ".json",
    )


def _rates_step(study: Study) -> Step:
    return _sweep_step(study, _rate_runs(study), SETS)


def _men_form(study: Study) -> str:
    if MEN in study.sources.local:
        return "the study's own copy"
    return "natural form" if study.sources.differs(MEN) else "lemma form"


def _men_note(study: Study) -> str:
    return f"MEN is the whole set ({_men_form(study)}), which includes the pairs of its dev and test splits."


def _lists_note(study: Study) -> str:
    if study.sources.available("ukwac"):
        return f"Lists come from {declared('ukwac').credit}, as in the paper."
    return "Lists come from the training corpus, tagged here, not from UKWaC as in the paper."


def _notes(study: Study, *sets: str) -> list[str]:
    return [_lists_note(study), corpus_note(_corpus(study)), *data_notes(study.sources, [*sets, "gcide", "tagger"])]


def lists(study: Study) -> Step:
    reading = _model(study, _baseline(study), study.seeds[0]).part(Reading)
    return artefact(
        "papers.salience.lists_table:salience_lists",
        {"lists": lists_step(_corpus(study), reading), "dictionary": dictionary_step(study.sources, "gcide")},
        published=published("salience")["counts"],
        notes=[citation("salience"), *_notes(study)],
    )


def similarity(study: Study) -> Step:
    sizes = f"Measured vectors have {study.settings.salience.dim} dimensions, and published ones 200."
    return artefact(
        "papers.salience.salience_table:salience_similarity",
        {"scores": _rates_step(study)},
        published=published("salience")["similarity"],
        notes=[sizes, _men_note(study), citation("salience"), *_notes(study, *SETS)],
    )


def dimension(study: Study) -> Step:
    return artefact(
        "papers.salience.sweep_figures:dimensions",
        {"scores": _sweep_step(study, _dimension_runs(study), [WORDSIM])},
        name=WORDSIM,
        title=f"Salience paper, figure 1: {SETS[WORDSIM]} by dimension",
        notes=[
            f"Pairs are learned at the rate {study.settings.salience.rate:g}.",
            corpus_note(_corpus(study)),
            *data_notes(study.sources, [WORDSIM, "gcide"]),
        ],
    )


def _rates_figure(study: Study, number: int, name: str, form: str, notes: list[str]) -> Step:
    best = "; ".join(
        f"{MODELS[knowledge]} {sets[name]['rho']}" + (f" at rate {rate}" if (rate := sets[name].get("rate")) else "")
        for knowledge, sets in published("salience")["similarity"].items()
    )
    return artefact(
        "papers.salience.sweep_figures:rates",
        {"scores": _rates_step(study)},
        name=name,
        title=f"Salience paper, figure {number}: {SETS[name]} by the pairs' learning rate",
        form=form,
        notes=[f"Published, on 1.2B tokens, with rates picked on the test set: {best}.", *notes],
    )


def wordsim(study: Study) -> Step:
    return _rates_figure(study, 2, WORDSIM, "", _notes(study, WORDSIM))


def men(study: Study) -> Step:
    return _rates_figure(study, 3, MEN, _men_form(study), [_men_note(study), *_notes(study, MEN, MEN_DEV, MEN_TEST)])
