"""Planning a table that scores each of a study's models on one test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gramvec.pipeline.step import Step
from gramvec.sources.catalogue import catalogue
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
        absent = [place for place, file in data.items() if not file or (isinstance(file, Path) and not file.exists())]
        models = {name: study.model_step(name) for name in study.models} | self.other_models(study)
        scores = {
            name: Step(self.stage, {"vectors": vectors, "data": data}, suffix=".csv")
            for name, vectors in models.items()
            if not absent
        }
        credits = data_notes(study.sources, [place for place in self.data if place in catalogue().sources])
        credits += [f"There is no file {place}." for place in absent if data[place]]
        notes = [*filter(None, [self.note]), corpus_note(study.corpus), *credits]
        return artefact("report.evaluation_table:compare", {"scores": scores}, title=self.title, notes=notes)
