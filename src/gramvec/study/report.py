"""Planning a study's report.html."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from gramvec.errors import GramvecError
from gramvec.pipeline.sources import source_step
from gramvec.pipeline.step import Step, in_dependency_order, leaves
from gramvec.pipeline.store import Store
from gramvec.sources.catalogue import catalogue
from gramvec.sources.origins import Sources
from gramvec.study.study import Study

Made = Mapping[str, Step | Path]

TEMPLATE = Path(__file__).parent.parent / "report" / "page_template"
_PRIVATE = {"memory", "data", "sources"}  # the page gets passed around, and a source's URL may hold a password


def report_step(study: Study, tables: Made, figures: Made, models: Made, timings: Path | None) -> Step:
    """`tables` and `figures` are .csv files with siblings; `timings` is the store of Snakemake's benchmark files."""
    inputs = {"tables": tables, "figures": figures, "models": models}
    steps = in_dependency_order(leaf for leaf in leaves(inputs) if isinstance(leaf, Step))
    about = {
        "name": study.settings.name,
        "corpus": study.corpus.describe(),
        "settings": study.settings.model_dump(mode="json", exclude_unset=True, exclude=_PRIVATE),
        "sources": _sources_used(study.sources, steps),
    }
    # Timings are no input: they change with every run of a job, even one whose result does not.
    params = {"study": about, "benchmarks": _benchmark_files(Store(timings), steps) if timings else {}}
    return Step("report.page:write_page", {**inputs, "template": TEMPLATE}, params, ".html")


def _benchmark_files(store: Store, steps: list[Step]) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for step in steps:
        files[step.stage].append(store.folder(step).with_suffix(".tsv"))
    return dict(files)


def _sources_used(sources: Sources, steps: list[Step]) -> list[dict[str, str]]:
    read = {_identity(leaf) for step in steps for leaf in leaves(step.inputs)}
    used = []
    for name, source in catalogue().sources.items():
        try:
            if _identity(source_step(sources, name)) in read:
                used.append({"name": name, "credit": sources.note(name), "licence": source.licence})
        except GramvecError:  # this study cannot get the source, so it has not used it
            continue
    return used


def _identity(made: Step | Path) -> str | Path:
    return made.key if isinstance(made, Step) else made
