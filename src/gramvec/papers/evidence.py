"""What tables rest on: test sets, published figures, and the notes that name them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import yaml

from gramvec.files import shipped
from gramvec.report.records import SET_TITLES
from gramvec.sources.catalogue import declared
from gramvec.sources.origins import Sources

SIMILARITY_SETS = tuple(SET_TITLES)
_TITLES = SET_TITLES | {
    "men-dev": "MEN dev",
    "men-test": "MEN test",
    "bird": "BiRD",
    "google-analogies": "Google's analogies",
    "phrase-analogies": "phrase analogies",
    "sst": "Sentiment Treebank",
    "gcide": "GCIDE",
    "wordnet": "WordNet",
    "wsd": "the all-words sense benchmark",
}


@cache
def published(paper: str) -> dict[str, Any]:
    """The figures of the `gram` or the `salience` paper."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return dict(yaml.load(shipped("config/published.yaml").read_bytes(), loader)[paper])


def citation(paper: str) -> str:
    return f"Figures marked as published are copied from {published(paper)['citation']}, and rest on its data."


class Tests(NamedTuple):
    """The sources that a table's models are scored on."""

    sets: Sequence[str] = ()  # of word similarity
    questions: Sequence[str] = ()  # of analogies
    phrases: Sequence[str] = ()  # of phrase similarity
    restrict: int | None = None  # analogies are asked and answered in so many of the commonest words

    @property
    def sources(self) -> list[str]:
        return [*self.sets, *self.questions, *self.phrases]


def data_notes(sources: Sources, names: Sequence[str]) -> list[str]:
    """Which of the sources have stand-ins and which are absent, then the credit for the rest."""
    notes = [
        f"Stand-in for {_credit(sources, name)}: {sources.differs(name)}." for name in names if sources.differs(name)
    ]
    if absent := [_title(name) for name in names if not sources.available(name)]:
        notes.append(f"Absent from this study: {', '.join(absent)}. The setting “sources” can name a local copy.")
    if standard := [_credit(sources, name) for name in names if sources.available(name) and not sources.differs(name)]:
        notes.append(f"Data: {'; '.join(standard)}.")
    return notes


def set_titles(sources: Sources) -> dict[str, str]:
    """The titles of the twelve similarity sets, marked where this study lacks the standard data."""
    marks = {name: " (stand-in)" for name in SET_TITLES if sources.differs(name)}
    marks |= {name: " (absent)" for name in SET_TITLES if not sources.available(name)}
    return {name: title + marks.get(name, "") for name, title in SET_TITLES.items()}


def _credit(sources: Sources, name: str) -> str:
    credit = sources.note(name) if name in sources.local else declared(name).credit
    return credit if _title(name).lower() in credit.lower() else f"{_title(name)} ({credit})"


def _title(name: str) -> str:
    return _TITLES.get(name, name)
