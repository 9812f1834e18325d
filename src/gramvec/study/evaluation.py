"""Planning a table that scores each of a study's models on one test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gramvec.pipeline.sources import catalogue
from gramvec.pipeline.step import Step
from gramvec.study.evidence import artefact, corpus_note, data_notes, located
from gramvec.study.study import Study


@dataclass(frozen=True)
class Evaluation:
    stage: str  # takes `vectors` and `data`, and writes a .csv of any columns
    title: str
    data: Sequence[str] = ()  # names of sources, or paths; the stage gets each one's file under that key
    note: str = ""
    other_models: Callable[[Study], dict[str, Step]] = lambda study: {}

    def __call__(self, study: Study) -> Step:
        data = {place: located(study.sources, place) for place in self.data}
        models = {name: study.model_step(name) for name in study.models} | self.other_models(study)
        scores = {
            name: Step(self.stage, {"vectors": vectors, "data": data}, suffix=".csv")
            for name, vectors in models.items()
            if all(data.values())
        }
        credits = data_notes(study.sources, [place for place in self.data if place in catalogue().sources])
        notes = [*filter(None, [self.note]), corpus_note(study.corpus), *credits]
        return artefact("comparison:compare", {"scores": scores}, title=self.title, notes=notes)
