"""What tables rest on: test sets, published figures, and the notes that name them."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gramvec.files import shipped
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.sources import Sources
from gramvec.pipeline.step import Step
from gramvec.reporting.records import SET_TITLES

SIMILARITY_SETS = tuple(SET_TITLES)


@cache
def published(paper: str) -> dict[str, Any]:
    """The figures of the `gram` or the `salience` paper."""
    return dict(yaml.safe_load(shipped("config/published.yaml").read_bytes())[paper])


def citation(paper: str) -> str:
    return f"Figures marked as published are copied from {published(paper)['citation']}, and rest on its data."


def present(sources: Sources, names: Iterable[str]) -> dict[str, Step | Path]:
    """Those of the sources that this study can read."""
    return {name: sources.step(name) for name in names if sources.available(name)}


def measure_step(
    sources: Sources,
    vectors: Step | Path,
    *,
    sets: Sequence[str] = (),
    questions: Sequence[str] = (),
    phrases: Sequence[str] = (),
    linked: Sequence[Step | Path] = (),
    restrict: int | None = None,
) -> Step:
    """All scores of one model, on those of the named sets that are present."""
    tests = {"sets": sets, "questions": questions, "phrases": phrases}
    inputs = {kind: present(sources, names) for kind, names in tests.items()}
    return Step(
        "reporting.measure:measure", {"vectors": vectors, "linked": linked, **inputs}, {"restrict": restrict}, ".json"
    )


def corpus_note(corpus: Corpus) -> str:
    return f"Corpus: {corpus.describe()}."


def data_notes(sources: Sources, names: Sequence[str]) -> list[str]:
    """Credit for each source, with its stand-in or its replacement; then the sources that are absent."""
    titles = {name: SET_TITLES.get(name, name) for name in names}
    used = [f"{title}: {sources.note(name)}" for name, title in titles.items() if sources.available(name)]
    absent = [title for name, title in titles.items() if not sources.available(name)]
    notes = [f"Data. {'. '.join(used)}."] if used else []
    if stand_ins := [title for name, title in titles.items() if sources.differs(name)]:
        notes.append(f"Stand-ins, which differ from the standard data as said above: {', '.join(stand_ins)}.")
    if absent:
        notes.append(f"Absent from this study: {', '.join(absent)}. A local copy in its sources adds one.")
    return notes


def artefact(stage: str, inputs: dict[str, Any], **params: Any) -> Step:
    """The step of a table or a figure: a .csv, with the other forms beside it."""
    return Step(f"reporting.{stage}", inputs, params, ".csv")
