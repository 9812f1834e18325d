"""A run: one model to train, its text, and the wildcards under which the work behind it lies."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gramvec.methods import METHODS
from gramvec.papers.gram.appendix_experiments import ANNOTATION
from gramvec.papers.recipe import Features
from gramvec.pipeline import portions, starts
from gramvec.pipeline.parts import Part, shards_for
from gramvec.settings import Model, Reading
from gramvec.study.corpora import Corpus
from gramvec.study.wildcards import label


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    model: Model
    label: str  # in tables
    corpus: Corpus
    max_tokens: int | None
    features: Features | None = None
    published: bool = True  # under `vectors/`
    own: bool = False  # one of the study's `models`, not a paper's

    @property
    def on_counts(self) -> bool:
        return METHODS[self.model.method].on_counts

    @cached_property
    def reading(self) -> Reading:
        return self.corpus.reading(self.model)

    @cached_property
    def knowledge(self) -> list[str | Path]:
        return portions.knowledge_of(self.model)

    @property
    def parts(self) -> list[Part]:
        return self.corpus.parts(self.reading)

    @property
    def shards(self) -> int:
        return shards_for(len(self.parts), self.max_tokens)

    @property
    def lists_from_ukwac(self) -> bool:
        return self.corpus.sources.available("ukwac")

    @property
    def lists_corpus(self) -> str:
        """Names the text that lists come from."""
        return "ukwac" if self.lists_from_ukwac else self.corpus.describe(self.max_tokens)

    @property
    def source_names(self) -> list[str]:
        """The named sources that training it reads."""
        lists = "ukwac" if self.lists_from_ukwac else "tagger"
        pairs = [lists if name == portions.LISTS else name for name in self.knowledge if isinstance(name, str)]
        start = [self.model.init] if self.model.init and starts.is_source(self.model.init) else []
        return [*self.corpus.source_names, *pairs, *start, *(ANNOTATION if self.features else ())]

    @cached_property
    def wildcards(self) -> dict[str, str]:
        """Each stands for the settings of one stage. Runs that agree on the first few share that work."""
        model, features = self.model, self.features
        reading = self.reading.model_dump(exclude_defaults=True) | {"first": self.max_tokens}
        found = {
            "corpus": self.corpus.name,
            "text": label(model.normalization, **reading),
            "longest": str(model.phrase_length),
            "window": str(model.effective_window),
            "lists": "lists-" + ("ukwac" if self.lists_from_ukwac else label(self.corpus.name, **reading)),
            "normalization": model.normalization,
            "model": self.name,
        }
        if features:
            sizes = {name: getattr(features, name) or None for name in ("total", "words", "phrases")}
            longest = None if model.phrase_length == 3 else model.phrase_length
            return found | {
                "phrasing": label("commonest", **sizes, phrase_length=longest),
                "signals": label(features.disambiguator, synsets=features.synsets),
                "disambiguator": features.disambiguator,
            }
        phrasing = portions.phrasing_of(model).model_dump(exclude_defaults=True)
        ranking = [phrasing.pop("ranking")] if "ranking" in phrasing else []
        return found | {"phrasing": label(*ranking, **phrasing), "signals": f"seed-{portions.tokenizing_seed(model)}"}
