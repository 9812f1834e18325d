"""A phrase, its synonyms, their words and those words' sums and averages, on two principal components."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.report import figures
from gramvec.report.cells import Record
from gramvec.report.labels import separate
from gramvec.report.term_plot import MAX_TERMS, image, missing_note, name_axes, principal_components
from gramvec.vectors.formats import load_within
from gramvec.vectors.vectors import Vectors

SIZE = (8.6, 6.2)
# The gram paper's colours, with a marker each for print without colour.
ROLES = {
    "center": (figures.RED, "*", "Centre"),
    "synonym": (figures.DARK_BLUE, "o", "Synonyms"),
    "center part": (figures.PINK, "D", "Centre's words, sum and average"),
    "synonym word": (figures.LIGHT_BLUE, "s", "Synonyms' words"),
    "synonym combination": (figures.GREEN, "^", "Sums and averages of synonyms' words"),
}


@dataclass(frozen=True)
class Projection:
    points: list[Record]  # term, role, x, y, cosine_to_center
    explained: tuple[float, float]  # shares of the variance
    missing: list[str]


def project(vectors: Vectors, center: str, others: Sequence[str]) -> Projection:
    if len(others) > MAX_TERMS:
        raise GramvecError(f"a plot takes at most {MAX_TERMS} terms beside its centre, not {len(others)}")
    found, missing = _gather(vectors, center, others)
    places, explained = principal_components(np.array([vector for _, vector in found.values()], np.float64))
    middle = next((vector for role, vector in found.values() if role == "center"), None)
    points = [
        {"term": term, "role": role, "x": float(x), "y": float(y)}
        | {"cosine_to_center": None if middle is None else round(float(_unit(vector) @ middle), 4)}
        for (term, (role, vector)), (x, y) in zip(found.items(), places, strict=True)
    ]
    return Projection(points, explained, missing)


def _gather(vectors: Vectors, center: str, others: Sequence[str]) -> tuple[dict[str, tuple[str, NDArray]], list[str]]:
    """Each term's role and vector, and the terms that have none. A term keeps its first role."""
    found: dict[str, tuple[str, NDArray]] = {}
    missing = []

    def add(term: str, role: str) -> int | None:
        if (row := vectors.find(term)) is None:
            missing.append(term)
        else:
            found.setdefault(vectors.tokens[row], (role, _unit(vectors.matrix[row])))
        return row

    for term in (center, *others):
        add(term, "center" if term == center else "synonym")
    for term in (center, *others):
        if len(words := term.replace("_", " ").split()) > 1:
            rows = [add(word, "center part" if term == center else "synonym word") for word in words]
            if len(known := [row for row in rows if row is not None]) == len(words):
                role = "center part" if term == center else "synonym combination"
                names = [vectors.tokens[row] for row in known]
                total = np.sum([found[name][1] for name in names], axis=0)
                found.setdefault(" + ".join(names), (role, total))
                found.setdefault(f"avg({', '.join(names)})", (role, total / len(known)))
    return found, list(dict.fromkeys(missing))


def _unit(vector: NDArray) -> NDArray[np.float64]:
    """Length mostly follows frequency, and would otherwise take the first component."""
    return np.asarray(vector, np.float64) / (np.linalg.norm(vector.astype(np.float64)) or 1)


def draw(figure: Figure, projection: Projection, title: str) -> None:
    axes = figure.add_axes((0.08, 0.1, 0.9, 0.84))
    labels = []
    for role, (color, marker, meaning) in ROLES.items():
        if points := [point for point in projection.points if point["role"] == role]:
            x, y = ([point[axis] for point in points] for axis in "xy")
            axes.scatter(x, y, s=110 if role == "center" else 20, c=color, marker=marker, label=meaning, zorder=3)
            weight = "bold" if role in ("center", "synonym") else "normal"
            labels += [axes.text(p["x"], p["y"], p["term"], color=color, weight=weight, size=8.5) for p in points]
    name_axes(axes, title, projection.explained)
    if labels:
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.09), ncols=3)
        separate(axes, labels)
    else:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "Nothing to plot", ha="center", color=figures.GREY, transform=axes.transAxes)
    if projection.missing:
        figure.text(
            0.08, -0.06, textwrap.fill(missing_note(projection.missing), 120), va="top", size=8.5, style="italic"
        )


def plot_phrases(vectors: Vectors, center: str, others: Sequence[str], path: Path) -> list[str]:
    """Draw the plot to one image file. Returns the terms that are not in the vocabulary."""
    with image(path, *SIZE) as figure:
        projection = project(vectors, center, others)
        if len(projection.points) < 2:
            raise GramvecError(f"a plot needs at least two known terms. {missing_note(projection.missing)}".strip())
        draw(figure, projection, f"Around “{center}”")
    return projection.missing


def figure_phrase_pca(
    out: Path, job: Job, *, vectors: dict[str, Path], center: str, synonyms: list[str], notes: list[str]
) -> None:
    """Plots the first of the models that has the centre and the most synonyms."""
    models = {name: load_within(job, path) for name, path in vectors.items()}
    name = max(models, key=lambda name: (center in models[name], sum(term in models[name] for term in synonyms)))
    model = models[name]
    projection = project(model, center, synonyms)
    title = f"Synonyms of “{center}” ({name}; {model.dim} dimensions)"
    notes = [
        "Principal components of the plotted vectors, each first scaled to length 1.",
        *([missing_note(projection.missing)] if projection.missing else []),
        *notes,
    ]
    records = [*projection.points, *({"term": term, "role": "missing"} for term in projection.missing)]
    with figures.new_figure(*SIZE) as figure:
        draw(figure, projection, title)
        figures.write_figure(out, figure, f"Gram paper, figure 2: {title}", notes, records)
