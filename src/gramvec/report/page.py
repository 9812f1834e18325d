"""report.html: a study's tables, figures, models, costs and provenance on one page that needs nothing else."""

import base64
import platform
import struct
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2
import yaml
from markdown_it import MarkdownIt
from markupsafe import Markup

from gramvec import __version__
from gramvec.job import Job
from gramvec.report.cells import Record, number, size
from gramvec.report.page_costs import duration, stage_costs
from gramvec.report.page_models import loss_curve, neighbor_index, summary
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load

LOOKUP_MODELS = 4  # each adds about 0.4 MB to the page
_LIBRARIES = ("numpy", "numba", "llvmlite", "snakemake")
_PNG_SIZE = struct.Struct(">16xII")


@dataclass(frozen=True)
class Artefact:
    name: str
    title: str
    body: Markup
    image: dict[str, Any] | None = None


def write_page(
    out: Path,
    job: Job,
    *,
    tables: dict[str, Path],
    figures: dict[str, Path],
    models: dict[str, Path],
    template: Path,
    study: dict[str, Any],
    benchmarks: dict[str, list[Path]],
) -> None:
    """`study` has its `name`, `corpus`, `settings` and `sources`; `benchmarks` has each stage's files of timings."""
    fit(job, "the report", 150 * MIB + max((path.stat().st_size for path in models.values()), default=0) / 3)
    summaries: list[Record] = []
    lookups: list[Record] = []
    for name, path in models.items():
        model = load(path)
        summaries.append(summary(name, model) | {"curve": loss_curve(model.meta.get("losses", []))})
        if len(lookups) < LOOKUP_MODELS:
            lookups.append({"name": name, **neighbor_index(model)})
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": number, "size": size, "duration": duration, "yaml": _yaml}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = environment.get_template("page.html").render(
        study=study,
        tables=[_artefact(name, path) for name, path in tables.items()],
        figures=[_artefact(name, path, _image(path.with_suffix(".png"))) for name, path in figures.items()],
        models=summaries,
        lookups=lookups,
        costs=stage_costs(benchmarks),
        software=_software(),
    )
    out.write_bytes(page.encode(errors="replace"))  # a file's name need not be valid Unicode


def _artefact(name: str, path: Path, image: dict[str, Any] | None = None) -> Artefact:
    """From the Markdown beside a .csv. Raw HTML, links and pictures are off, so any text in it stays text."""
    markdown = MarkdownIt("zero").enable(["heading", "list", "table", "escape", "entity", "emphasis", "backticks"])
    tokens = markdown.parse(path.with_suffix(".md").read_text(encoding="utf-8"))
    title = name
    if tokens and tokens[0].tag == "h1":
        title, tokens = "".join(part.content for part in tokens[1].children or ()), tokens[3:]
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"
    return Artefact(name, title, Markup(markdown.renderer.render(tokens, markdown.options, {})), image)


def _image(path: Path) -> dict[str, Any]:
    content = path.read_bytes()
    width, height = _PNG_SIZE.unpack_from(content)
    return {"base64": base64.b64encode(content).decode(), "width": width, "height": height}


def _yaml(values: Any) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100)


def _software() -> dict[str, str]:
    return {
        "gramvec": __version__,
        "Python": platform.python_version(),
        **{name: metadata.version(name) for name in _LIBRARIES},
        platform.system(): platform.machine(),
    }
