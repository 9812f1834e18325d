"""Everything that a study can make: its final files, and the steps behind them."""

from collections.abc import Collection, Iterable
from pathlib import Path

from gramvec.errors import GramvecError, did_you_mean
from gramvec.pipeline.step import Step, in_dependency_order
from gramvec.pipeline.store import Store
from gramvec.study import artefacts
from gramvec.study.report import report_step
from gramvec.study.study import Study

TABLE_SUFFIXES = (".csv", ".md", ".tex")
FIGURE_SUFFIXES = (".csv", ".png", ".pdf")


class Plan:
    def __init__(self, study: Study, results: Path = Path("results")) -> None:
        self.study = study
        self.folder = results / study.settings.name
        self.store = Store(self.folder / "steps")
        self.logs = Store(self.folder / "logs")
        self.benchmarks = Store(self.folder / "benchmarks")

        # Any of these can be asked for by its file's name, wanted or not.
        self.tables = {name: plan(study) for name, plan in artefacts.TABLES.items()}
        self.figures = {name: plan(study) for name, plan in artefacts.FIGURES.items()}
        self.models = _models(study)

        tables = _chosen("tables", self.tables, study.settings.tables)
        figures = _chosen("figures", self.figures, study.settings.figures)
        shown = {step.key for step in in_dependency_order([*tables.values(), *figures.values()])}
        models = {name: step for name, step in self.models.items() if name in study.models or step.key in shown}
        self.wanted_artefacts, self.wanted_models = [*tables, *figures], list(models)
        self.report = report_step(study, {**tables}, {**figures}, {**models}, self.benchmarks.root)

        goals = [*self.models.values(), *self.tables.values(), *self.figures.values(), self.report]
        self.steps = {step.key: step for step in in_dependency_order(goals)}

    def artefact_files(self, names: Iterable[str]) -> list[Path]:
        """The files of these tables and figures."""
        return [
            self.folder / kind / (name + suffix)
            for name in names
            for kind, suffixes in [("tables", TABLE_SUFFIXES) if name in self.tables else ("figures", FIGURE_SUFFIXES)]
            for suffix in suffixes
        ]

    def vector_files(self) -> list[Path]:
        return [self.folder / "vectors" / f"{name}.safetensors" for name in self.wanted_models]

    def source_folders(self) -> list[Path]:
        """The downloads behind what the study wants."""
        artefacts = {**self.tables, **self.figures}
        goals = [*map(artefacts.__getitem__, self.wanted_artefacts), *map(self.models.__getitem__, self.wanted_models)]
        steps = in_dependency_order([*goals, self.report])
        return [self.store.folder(step) for step in steps if step.stage == "sources.download:fetch"]


def _models(study: Study) -> dict[str, Step]:
    papers = artefacts.models(study)
    if taken := [name for name in study.models if name in papers]:
        raise GramvecError(f"models: {taken[0]!r} is the name of one of the papers' models; choose another")
    return {**{name: study.model_step(name) for name in study.models}, **papers}


def _chosen(key: str, steps: dict[str, Step], names: Collection[str] | None) -> dict[str, Step]:
    for name in names or ():
        if name not in steps:
            raise GramvecError(f"{key}: there is no {name!r}{did_you_mean(name, steps, cutoff=0)}")
    return {name: step for name, step in steps.items() if names is None or name in names}
