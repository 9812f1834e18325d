"""The salience paper's table II, and beside it a choice of rate that never sees the test pairs."""

from pathlib import Path

from gramvec.job import Job
from gramvec.papers.salience.sweep import MEN, MEN_DEV, MEN_TEST, MODELS, SETS, WORDSIM, picked, read_sweep, sweep_notes
from gramvec.report.cells import NOTHING, Record, plus_minus
from gramvec.report.records import PUBLISHED, first, label, select
from gramvec.report.tables import Panel, write_table

ON_TEST = "test set"
OPTIMISTIC = "A rate picked on the test set flatters a model, which gets several tries to the baseline's one."


def table_salience(out: Path, job: Job, *, scores: Path, published: Record, notes: list[str]) -> None:
    points = read_sweep(scores)
    records = [
        _record(knowledge, "measured", ON_TEST, name, picked(points, knowledge, on=name, scored=name))
        for knowledge in MODELS
        for name in (WORDSIM, MEN)
    ]
    records += [
        _record(knowledge, PUBLISHED, ON_TEST, name, score)
        for knowledge, sets in published.items()
        for name, score in sets.items()
    ]
    if select(points, set=MEN_DEV):
        records += [
            _record(knowledge, "measured", MEN_DEV, name, picked(points, knowledge, on=MEN_DEV, scored=name))
            for knowledge in MODELS
            for name in (MEN_DEV, MEN_TEST, WORDSIM)
        ]
    panels = [
        Panel("Best rate picked on each test set, as in the paper", list(map(_test_row, _by_model(records, ON_TEST)))),
        Panel("Rate picked on MEN dev", list(map(_dev_row, _by_model(records, MEN_DEV)))),
    ]
    notes = [*sweep_notes(points), OPTIMISTIC, *notes]
    write_table(out, "Salience paper, table II: word similarity", panels, notes, records)


def _record(knowledge: str, origin: str, picked_on: str, name: str, point: Record) -> Record:
    scores = {key: point.get(key) for key in ("rate", "rho", "spread", "seeds", "coverage", "margin")}
    return {"model": MODELS[knowledge], "origin": origin, "picked_on": picked_on, "set": name, **scores}


def _by_model(records: list[Record], picked_on: str) -> list[list[Record]]:
    chosen = select(records, picked_on=picked_on)
    return [[record for record in chosen if label(record) == name] for name in dict.fromkeys(map(label, chosen))]


def _rate(record: Record) -> str:
    return f"{record['rate']:g}" if record["rate"] else NOTHING


def _score(record: Record) -> str:
    return plus_minus(record["rho"], record["spread"], 3)


def _test_row(records: list[Record]) -> dict[str, str]:
    row = {"Model": label(records[0])}
    for record in records:
        row |= {SETS[record["set"]]: _score(record), f"{SETS[record['set']]} rate": _rate(record)}
    return row


def _dev_row(records: list[Record]) -> dict[str, str]:
    scores = {SETS[record["set"]]: _score(record) for record in records}
    return {"Model": label(records[0]), "Rate": _rate(first(records, set=MEN_DEV)), **scores}
