"""report.html: what a study trained, which model is best, which claims hold, and all that those rest on."""

import platform
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import yaml

from gramvec import __version__
from gramvec.job import Job
from gramvec.report.cells import Record
from gramvec.report.explorer.shelf import Offered, shelve
from gramvec.report.records import read_json
from gramvec.report.rendering import render
from gramvec.report.study_page.best_shifts import best_shifts
from gramvec.report.study_page.costs import JobFiles, cost_of_model, costs_by_rule, read_costs
from gramvec.report.study_page.exhibits import read_figure, read_table
from gramvec.report.study_page.model_facts import facts_of
from gramvec.report.study_page.standings import rank
from gramvec.report.verdicts import Claim
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load

SHOWN_AT_FIRST = 2
ROOM_FOR_MODELS = 64 * 10**6  # bytes; most readers want few of the models, and should not wait for the rest
_SHARE_IN_MEMORY = 0.3  # of a model's file: its tokens, since the matrix is mapped
_LIBRARIES = ("numpy", "numba", "llvmlite", "snakemake")


@dataclass(frozen=True)
class ModelFiles:
    title: str  # as the tables name it
    corpus: str
    vectors: Path
    scores: Sequence[Path]  # one for each seed


def write_report(
    out: Path,
    job: Job,
    *,
    study: Record,
    models: Mapping[str, ModelFiles],
    tables: Mapping[str, Path],
    figures: Mapping[str, Path],
    comparisons: Mapping[str, Path],
    claims: Sequence[Claim],
    jobs: Sequence[JobFiles],
) -> None:
    """`study` has its `name`, `settings` and `sources`. Tables, figures and comparisons are their .csv files."""
    scores = {name: list(map(read_json, model.scores)) for name, model in models.items()}
    fit(
        job, "the report", 150 * MIB + _SHARE_IN_MEMORY * sum(model.vectors.stat().st_size for model in models.values())
    )
    standings, costs = rank(scores), read_costs(jobs)
    offered = [
        Offered(name, models[name].title, load(models[name].vectors, mapped=True)) for name in standings.by_model
    ]
    described = {
        name: facts_of(vectors)
        | {"name": name, "title": title, "text": models[name].corpus, "cost": cost_of_model(costs, name)}
        for name, title, vectors in offered
    }
    shelf = shelve(out, offered, ROOM_FOR_MODELS)
    render(
        out,
        "study.html",
        study=study,
        models=described,
        corpora=_corpora([described[name] for name in models]),
        standings=standings,
        is_scored=any(scores.values()),
        claims=claims,
        verdicts=Counter(claim.verdict.name for claim in claims),
        shelf=shelf,
        chosen=[model["name"] for model in shelf["models"] if not model["file"]][:SHOWN_AT_FIRST],
        tables=[table for name, path in tables.items() if (table := read_table(name, path)).grids],
        figures=[read_figure(name, path) for name, path in figures.items()],
        comparisons={name: best_shifts(path) for name, path in comparisons.items()},
        steps=costs_by_rule(costs),
        software=_software(),
        as_yaml=_as_yaml,
    )


def _corpora(models: list[Record]) -> list[Record]:
    """Each text once, as the first model on it counted it; rules for words can differ a little."""
    corpora: dict[str, Record] = {}
    for model in models:
        corpora.setdefault(model["text"], {"text": model["text"], **model["corpus"], "models": 0})["models"] += 1
    return list(corpora.values())


def _as_yaml(values: Any, flow: bool | None = None) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=100)


def _software() -> dict[str, str]:
    return {
        "gramvec": __version__,
        "Python": platform.python_version(),
        **{name: metadata.version(name) for name in _LIBRARIES},
        platform.system(): platform.machine(),
    }
