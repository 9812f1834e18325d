"""The gram paper's appendices: the models and notes of tables 4 and 5, figure 3, and two tables beyond them."""

from collections.abc import Callable
from typing import Any

from gramvec.papers.evidence import Tests, citation, data_notes
from gramvec.papers.gram.gram_recipes import APPENDIX_GLOVE, COMBINED, DEMO_SH_TRAINING
from gramvec.papers.gram.gram_settings import Appendix
from gramvec.papers.recipe import Features, Needs, Recipe
from gramvec.settings import Model
from gramvec.sources.origins import Sources

TESTS = Tests(questions=("google-analogies",))
ANNOTATION = ("wordnet", "tagger")
GUESSING = ("rw-stanford", "wordnet")
GUESSING_NOTE = (
    "On RW-STANFORD; low and high bound a 95% interval of Spearman's ρ. An unknown word's vector is guessed from its "
    "synsets, if the model has them, or their definitions. Combined is trained on the appendix's corpus."
)
_COMBINED_NOTE = (
    "RATIO and GloVe read the same counts of words alone, and GloVe is trained with the settings of its demo.sh. "
    "As printed, RATIO is the paper's quotient of four counts; "
    "as coded, the difference of counts that gave its published row. Combined and Combined-S add n-grams, tags and "
    "synsets. Rows with different coverage answer different questions."
)


class AppendixExperiments:
    def __init__(self, settings: Appendix, seed: int, sources: Sources, corpus_note: Callable[[str], str]) -> None:
        self.settings, self._sources, self._corpus_note = settings, sources, corpus_note

        def recipe(label: str, published: dict[str, Any], dim: int, features: Features | None = None) -> Recipe:
            fixed = {} if features else DEMO_SH_TRAINING  # no override may weaken the baseline
            model = Model.of(published | settings.model | fixed | {"dim": dim, "seed": seed})
            return Recipe(model, label, "appendix", settings.max_tokens, features)

        sizes, senses = settings.sizes, Features(settings.disambiguator, settings.sizes.synsets)
        self.glove = f"appendix-glove-{settings.dims[0]}d"  # RATIO reads its counts
        self.largest = f"combined-{settings.dims[-1]}d"  # the model of table 5
        self.recipes = {self.glove: recipe("GloVe", APPENDIX_GLOVE, settings.dims[0])}
        for dim in settings.dims:
            whole, split = senses._replace(total=sizes.grams), senses._replace(words=sizes.words, phrases=sizes.phrases)
            self.recipes[f"combined-{dim}d"] = recipe("Combined", COMBINED, dim, whole)
            self.recipes[f"combined-s-{dim}d"] = recipe("Combined-S", COMBINED, dim, split)
        self.rows = {name: {"model": each.label, "origin": "measured"} for name, each in self.recipes.items()}

    def needs(self) -> dict[str, Needs]:
        return {
            "gram-4-combined": Needs(list(self.recipes), TESTS.sources),
            "gram-5-neighbors": Needs([self.largest], ["wordnet"]),
            "gram-3-signals": Needs(sources=ANNOTATION),
            "senses": Needs(sources=["wsd", "wordnet"] if self._sources.available("wsd") else []),
        }

    def combined_notes(self) -> list[str]:
        return [_COMBINED_NOTE, *self.neighbors_notes(*TESTS.questions)]

    def neighbors_notes(self, *sources: str) -> list[str]:
        return [citation("gram"), self._corpus_note(self.largest), *self.signals_notes(*sources)]

    def signals_notes(self, *sources: str) -> list[str]:
        by_lesk = self.settings.disambiguator == "lesk"
        method = "Lesk, as in the paper" if by_lesk else "sense order and wide glosses, not by Lesk as in the paper"
        return [f"Senses are chosen by {method}.", *data_notes(self._sources, [*sources, *ANNOTATION])]
