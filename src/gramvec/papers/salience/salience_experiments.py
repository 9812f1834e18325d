"""The salience paper: the models and notes of its two tables and three figures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gramvec.papers.evidence import citation, data_notes, published
from gramvec.papers.recipe import Needs, Recipe
from gramvec.papers.salience.salience_recipe import SALIENCE
from gramvec.papers.salience.salience_settings import SaliencePaper
from gramvec.papers.salience.sweep import BASELINE, MEN, MEN_DEV, MEN_TEST, MODELS, SETS, WORDSIM
from gramvec.report.cells import Record
from gramvec.settings import Model
from gramvec.sources.catalogue import declared
from gramvec.sources.origins import Sources

KNOWLEDGE = ("gcide", "lists")
BASELINE_MODEL, LISTS_MODEL = "salience-baseline", "salience-lists"
SWEEP_SETS = {"rates": list(SETS), "dimensions": [WORDSIM]}


class Point(NamedTuple):
    knowledge: str
    dim: int
    rate: float


class SalienceExperiments:
    def __init__(
        self, settings: SaliencePaper, seeds: Sequence[int], sources: Sources, corpus_note: Callable[[str], str]
    ) -> None:
        self.settings, self._seeds, self._sources, self._corpus_note = settings, seeds, sources, corpus_note
        baseline, middle = Point(BASELINE, settings.dim, 0), settings.rates[len(settings.rates) // 2]
        self._published = [baseline, *(Point(knowledge, settings.dim, middle) for knowledge in KNOWLEDGE)]
        self.recipes = {self._name(point, seeds[0]): self._recipe(point, seeds[0]) for point in self._published}
        sweeps = {
            "rates": [Point(knowledge, settings.dim, rate) for knowledge in KNOWLEDGE for rate in settings.rates],
            "dimensions": [Point("gcide", dim, settings.rate) for dim in settings.dims],
        }
        self.sweeps: dict[str, dict[str, Record]] = {}  # each one's models by name, and their places in it
        for sweep, points in sweeps.items():
            seeded = {self._name(point, seed): (point, seed) for point in (baseline, *points) for seed in seeds}
            self.sweeps[sweep] = {name: point._asdict() for name, (point, _) in seeded.items()}
            self.recipes |= {name: self._recipe(point, seed) for name, (point, seed) in seeded.items()}

    def needs(self) -> dict[str, Needs]:
        by_rate = Needs(list(self.sweeps["rates"]), SWEEP_SETS["rates"])
        return {
            "salience-1-lists": Needs(sources=["gcide"], texts=[LISTS_MODEL]),
            "salience-2-similarity": by_rate,
            "salience-1-dimension": Needs(list(self.sweeps["dimensions"]), SWEEP_SETS["dimensions"]),
            "salience-2-wordsim": by_rate,
            "salience-3-men": by_rate,
        }

    @property
    def men_form(self) -> str:
        if MEN in self._sources.local:
            return "the study's own copy"
        return "natural form" if self._sources.differs(MEN) else "lemma form"

    def lists_notes(self) -> list[str]:
        return [citation("salience"), *self._notes()]

    def similarity_notes(self) -> list[str]:
        sizes = f"Measured vectors have {self.settings.dim} dimensions, and published ones 200."
        return [sizes, self._men_note(), citation("salience"), *self._notes(*SETS)]

    def dimension_notes(self) -> list[str]:
        rate = f"Pairs are learned at the rate {self.settings.rate:g}."
        return [rate, self._corpus_note(LISTS_MODEL), *data_notes(self._sources, [WORDSIM, "gcide"])]

    def wordsim_notes(self) -> list[str]:
        return [_published_note(WORDSIM), *self._notes(WORDSIM)]

    def men_notes(self) -> list[str]:
        return [_published_note(MEN), self._men_note(), *self._notes(MEN, MEN_DEV, MEN_TEST)]

    def _is_published(self, point: Point, seed: int) -> bool:
        """The baseline, and each kind of knowledge at the middle rate of its sweep."""
        return point in self._published and seed == self._seeds[0]

    def _name(self, point: Point, seed: int) -> str:
        place = f".{point.dim}d.rate-{point.rate}.seed-{seed}"
        return f"salience-{point.knowledge}" + ("" if self._is_published(point, seed) else place)

    def _recipe(self, point: Point, seed: int) -> Recipe:
        pairs = {} if point.knowledge == BASELINE else {"knowledge": [point.knowledge], "pair_rate": point.rate}
        model = Model.of(SALIENCE | self.settings.model | pairs | {"dim": point.dim, "seed": seed})
        label, cut = MODELS[point.knowledge], self.settings.max_tokens
        return Recipe(model, label, "salience", cut, published=self._is_published(point, seed))

    def _men_note(self) -> str:
        return f"MEN is the whole set ({self.men_form}), which includes the pairs of its dev and test splits."

    def _notes(self, *sets: str) -> list[str]:
        lists = "Lists come from the training corpus, tagged here, not from UKWaC as in the paper."
        if self._sources.available("ukwac"):
            lists = f"Lists come from {declared('ukwac').credit}, as in the paper."
        return [lists, self._corpus_note(LISTS_MODEL), *data_notes(self._sources, [*sets, "gcide", "tagger"])]


def _published_note(name: str) -> str:
    best = "; ".join(
        f"{MODELS[knowledge]} {sets[name]['rho']}" + (f" at rate {rate}" if (rate := sets[name].get("rate")) else "")
        for knowledge, sets in published("salience")["similarity"].items()
    )
    return f"Published, on 1.2B tokens, with rates picked on the test set: {best}."
