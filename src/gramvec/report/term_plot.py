"""Terms on their first two principal components, with a panel for each model."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.report import figures
from gramvec.report.labels import separate
from gramvec.vectors.vectors import Vectors

MAX_TERMS, MAX_MODELS = 100, 12
_PANELS_A_ROW = 3


def principal_components(matrix: NDArray[np.float64]) -> tuple[NDArray[np.float64], tuple[float, float]]:
    """Each row's place, and the two components' shares of the variance."""
    if len(matrix) < 2:
        return np.zeros((len(matrix), 2)), (0.0, 0.0)
    centered = np.pad(matrix - matrix.mean(axis=0), ((0, 0), (0, 1)))  # so that one dimension gives two components
    left, strengths, _ = np.linalg.svd(centered, full_matrices=False)
    places = (left[:, :2] * strengths[:2]).round(4)
    # A component's sign is arbitrary: make its first point off the axis positive.
    places *= np.where(places[(places != 0).argmax(axis=0), [0, 1]] < 0, -1, 1)
    first, second = strengths[:2] ** 2 / ((strengths**2).sum() or 1)
    return places, (float(first), float(second))


def name_axes(axes: Axes, title: str, explained: tuple[float, float]) -> None:
    first, second = explained
    axes.set(
        title=title, xlabel=f"First component ({first:.0%} of variance)", ylabel=f"Second component ({second:.0%})"
    )
    axes.margins(0.12)


def missing_note(terms: Sequence[str]) -> str:
    return "Not in the vocabulary: " + ", ".join(f"“{term}”" for term in terms) + "." if terms else ""


@contextmanager
def image(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A figure that is saved, whole or not at all, when the block ends."""
    if path.suffix.lower() not in figures.FORMATS:
        raise GramvecError(f"{path}: the name of a plot must end in {', '.join(figures.FORMATS)}")
    with figures.new_figure(width, height) as figure:
        yield figure
        with atomic(path) as partial:
            figures.save_image(figure, partial)


def plot_terms(models: Mapping[str, Vectors], terms: Sequence[str], path: Path) -> dict[str, list[str]]:
    """Draw the plot to one image file. Returns, for each model, the terms that it lacks."""
    if len(terms) > MAX_TERMS or len(models) > MAX_MODELS:
        raise GramvecError(f"a plot takes at most {MAX_TERMS} terms and {MAX_MODELS} models")
    missing = {name: [term for term in dict.fromkeys(terms) if term not in model] for name, model in models.items()}
    across = min(len(models), _PANELS_A_ROW)
    down, (width, height) = -(-len(models) // across), (7.6, 5.8) if len(models) == 1 else (5.6, 5.2)
    with image(path, across * width, down * height) as figure:
        figure.subplots_adjust(left=0.08, right=0.98, wspace=0.22, hspace=0.42)
        for place, (name, model) in enumerate(models.items(), 1):
            rows = list(dict.fromkeys(row for term in terms if (row := model.find(term)) is not None))
            if len(rows) < 2:
                raise GramvecError(
                    f"{name}: a plot needs at least two known terms. {missing_note(missing[name])}".strip()
                )
            _draw_panel(figure.add_subplot(down, across, place), name, model, rows, missing[name])
    return missing


def _draw_panel(axes: Axes, name: str, model: Vectors, rows: list[int], missing: list[str]) -> None:
    # Length mostly follows frequency, and would otherwise take the first component.
    places, explained = principal_components(model.matrix[rows].astype(np.float64) / model.norms[rows, None])
    axes.scatter(places[:, 0], places[:, 1], s=22, c=figures.DARK_BLUE, zorder=3)
    name_axes(axes, name, explained)
    labels = [axes.text(x, y, model.tokens[row], color="#222222") for row, (x, y) in zip(rows, places, strict=True)]
    separate(axes, labels)
    if missing:
        note = textwrap.fill(missing_note(missing), 80)
        axes.text(0, -0.14, note, va="top", size=8.5, style="italic", transform=axes.transAxes)
