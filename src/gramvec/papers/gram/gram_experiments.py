"""Sections 2 and 3 of the gram paper: the models, rows and notes of tables 1 to 3 and figures 1 and 2."""

from collections.abc import Callable
from typing import NamedTuple

from gramvec.papers.evidence import SIMILARITY_SETS, Tests, citation, data_notes
from gramvec.papers.gram.gram_recipes import GRAM, GRAM_AS_CODED, WORDS_ONLY
from gramvec.papers.gram.gram_settings import GramPaper
from gramvec.papers.recipe import Needs, Recipe
from gramvec.report.cells import Record
from gramvec.settings import Model
from gramvec.sources.catalogue import catalogue
from gramvec.sources.origins import Sources

# File name, then label in the tables and settings.
VARIANTS = {
    "gram": ("Gram", GRAM),
    "gram-as-coded": ("Gram, as coded", GRAM_AS_CODED),
    "words-only": ("Words only", WORDS_ONLY),
}
TESTS = Tests(SIMILARITY_SETS, ("google-analogies", "phrase-analogies"), ("bird",))
_VARIANTS_NOTE = (
    "Gram follows the paper's text: phrases ranked by importance, and the target log(X+1). "
    "As coded, it follows the authors' code: grams ranked by frequency, and log X. "
    "Words only is Gram without phrases, the control that the paper lacks. Each is one seed."
)
_PLOTTED_NOTE = "The model is Gram, unless the variant that the authors coded has more of these terms."


class Network(NamedTuple):
    """A row of table 3."""

    row: Record
    vectors: str | None = None  # or else random ones
    dim: int = 300  # of those

    @property
    def reads_grams(self) -> bool:
        return bool(self.row["tokenization"] == "gram")


class GramExperiments:
    def __init__(self, settings: GramPaper, seed: int, sources: Sources, corpus_note: Callable[[str], str]) -> None:
        self.settings, self._sources, self._corpus_note = settings, sources, corpus_note
        self.recipes = {
            f"{variant}-{dim}d": Recipe(self._model(variant, dim, seed), label)
            for variant, (label, _) in VARIANTS.items()
            for dim in settings.dims
        }
        self.largest = f"gram-{settings.dims[-1]}d"
        self.plotted = {VARIANTS[name][0]: f"{name}-{settings.dims[-1]}d" for name in ("gram", "gram-as-coded")}
        self.sentiment_seeds = [seed + run for run in range(settings.sentiment_seeds)]

        # A source that the study cannot reach is left out, and the notes say so.
        self._outside_sources = [place for place in settings.outside.values() if place in catalogue().sources]
        absent = [place for place in self._outside_sources if not sources.available(place)]
        labels = [label for label, place in settings.outside.items() if place not in absent]
        self._outside_labels = {f"outside.{number}": label for number, label in enumerate(labels, 1)}
        self.outside = {name: settings.outside[label] for name, label in self._outside_labels.items()}

        # Tables 1 and 2 share their rows, and one scoring job for each.
        self.rows = {name: {"model": recipe.label, "origin": "measured"} for name, recipe in self.recipes.items()}
        self.rows |= {name: {"model": label, "origin": "outside"} for name, label in self._outside_labels.items()}
        self.networks = self._networks() if sources.available("sst") else {}

    def needs(self) -> dict[str, Needs]:
        scored = Needs(list(self.recipes), [*TESTS.sources, *self._outside_sources])
        started = [network.vectors for network in self.networks.values() if network.vectors in self.recipes]
        return {
            "gram-1-analogy": scored,
            "gram-2-similarity": scored,
            "gram-3-sentiment": Needs(started, ["sst", *self._outside_sources] if self.networks else []),
            "gram-1-tokenization": Needs(texts=[self.largest]),
            "gram-2-phrase-pca": Needs(list(self.plotted.values())),
        }

    def analogy_notes(self) -> list[str]:
        return [_VARIANTS_NOTE, *self._notes(*TESTS.questions)]

    def similarity_notes(self) -> list[str]:
        return [_VARIANTS_NOTE, *self._notes(*TESTS.sets, *TESTS.phrases)]

    def sentiment_notes(self) -> list[str]:
        return self._notes("sst")

    def tokenization_notes(self) -> list[str]:
        return [self._corpus_note(self.largest)]

    def phrase_pca_notes(self) -> list[str]:
        return [_PLOTTED_NOTE, self._corpus_note(self.largest)]

    def _model(self, variant: str, dim: int, seed: int) -> Model:
        recipe = VARIANTS[variant][1]
        own = {key: value for key, value in recipe.items() if GRAM.get(key) != value}  # no override may blur them
        return Model.of(recipe | self.settings.model | own | {"dim": dim, "seed": seed})

    def _networks(self) -> dict[str, Network]:
        def row(label: str, tokenization: str, origin: str = "measured") -> Record:
            return {"model": label, "origin": origin, "tokenization": tokenization}

        networks = {}
        for dim in self.settings.dims:
            networks[f"random-words-{dim}d"] = Network(row("Random", "word"), dim=dim)
            networks[f"random-grams-{dim}d"] = Network(row("Random", "gram"), dim=dim)
            networks[f"gram-{dim}d"] = Network(row("Gram", "gram"), f"gram-{dim}d")
        for name, label in self._outside_labels.items():
            networks[name] = Network(row(label, "word", "outside"), name)
        return networks

    def _notes(self, *sources: str) -> list[str]:
        data = data_notes(self._sources, [*sources, *self._outside_sources])
        return [citation("gram"), self._corpus_note(self.largest), *data]
