"""A study: its settings, and the sources, corpora and models that they name."""

from functools import cached_property
from pathlib import Path
from typing import Literal

from gramvec.pipeline.corpora import Corpus, CorpusSettings
from gramvec.pipeline.models import model_step
from gramvec.pipeline.step import Step
from gramvec.sources.origins import Sources
from gramvec.study.settings import StudySettings


class Study:
    def __init__(self, settings: StudySettings) -> None:
        self.settings = settings
        self.sources = Sources(local=settings.sources, packaged=settings.packaged, data_folder=settings.data)
        self.seeds = list(dict.fromkeys(settings.seeds))
        self.models = settings.models
        self._corpora: dict[str, Corpus] = {}

    @cached_property
    def corpus(self) -> Corpus:
        return self._corpus_of(self.settings.corpus)

    def corpus_for(self, experiments: Literal["appendix", "salience"]) -> Corpus:
        """The text that the study names for these experiments, or else its main one."""
        if experiments not in self._corpora:
            other = getattr(self.settings.corpus, experiments)
            self._corpora[experiments] = self._corpus_of(other) if other else self.corpus
        return self._corpora[experiments]

    def model_step(self, name: str, seed: int | None = None) -> Step:
        """One of the study's own models, with this seed or the study's first. A model that names a seed keeps it."""
        model = self.models[name]
        if "seed" not in model.model_fields_set:
            model = model.model_copy(update={"seed": self.seeds[0] if seed is None else seed})
        return model_step(self.corpus, model)

    def _corpus_of(self, corpus: CorpusSettings) -> Corpus:
        paths = tuple(self._located(path) for path in corpus.paths)
        return Corpus.of(corpus.model_copy(update={"paths": paths}), self.sources)

    def _located(self, path: Path) -> Path:
        if self.settings.data and path.parts[:1] == ("{data}",):
            return self.settings.data.joinpath(*path.parts[1:])
        return path
