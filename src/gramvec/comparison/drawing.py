"""A term's figure, at the width of a journal's page."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.report.figures import FORMATS, GREY, new_figure, save_image
from gramvec.vectors.vectors import Vectors

# Okabe and Ito's colours, which readers with any common colour blindness tell apart. Markers serve in grey print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^Dv<>P"
_NEIGHBORS_OVER_TIME, _NEIGHBORS_BY_GROUP = 6, 10
_MOST_LABELS = 6  # periods that have room for their names upright, and for their neighbours


class _Shown(Figure):
    """A notebook shows this even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png", bbox_inches="tight")
        return image.getvalue()


def telling_neighbors(changes: pd.DataFrame, vectors: Mapping[str, Vectors], ordered: bool) -> list[str]:
    """Each group's most distinctive neighbours, of those that most use. Of periods, the first's and last's."""
    groups = list(vectors)
    groups, most = ([groups[0], groups[-1]], _NEIGHBORS_OVER_TIME) if ordered else (groups, _NEIGHBORS_BY_GROUP)
    chosen: list[str] = []
    for group in groups:
        own = changes[changes["group"] == group]["neighbor"]
        known = {term: sum(term in each.index for each in vectors.values()) for term in own if term not in chosen}
        shared = [term for term, count in known.items() if count >= max(2, 0.75 * len(vectors))]
        chosen += shared[: max(1, most // len(groups))]
    return chosen


def draw_term(
    course: pd.DataFrame, changes: pd.DataFrame, similarity: pd.DataFrame, ordered: bool, path: Path | None
) -> Figure:
    if path and path.suffix.lower() not in FORMATS:
        raise GramvecError(f"{path}: a figure's name ends in {', '.join(FORMATS)}")
    height = 3.3 if ordered else 1.1 + len(similarity) * 0.08 + similarity["other"].nunique() * 0.14
    with new_figure(7.2 if ordered else 4.8, height) as figure:
        figure.set_layout_engine("constrained")
        if ordered:
            left, right = figure.subplots(1, 2)
            _draw_course(left, course, changes)
            _draw_lines(right, similarity)
        else:
            _draw_rows(figure.subplots(), similarity)
        if path:
            with atomic(path.expanduser()) as unfinished:
                save_image(figure, unfinished)
    figure.__class__ = _Shown
    return figure


def _margins(table: pd.DataFrame, measure: str) -> list[pd.Series]:
    return [table[measure] - table["low"], table["high"] - table[measure]]


def _look(number: int) -> dict[str, Any]:
    style: dict[str, Any] = {"markersize": 4, "linewidth": 1.2, "elinewidth": 0.8}
    return {"color": _COLOURS[number % len(_COLOURS)], "marker": _MARKERS[number % len(_MARKERS)], **style}


def _name_periods(axes: Axes, groups: list[str]) -> None:
    step = 1 + len(groups) // 16
    crowded = len(groups) * max(map(len, groups)) > 40
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(range(0, len(groups), step), groups[::step], fontsize=8, **slant)
    axes.set_xlim(-0.5, len(groups) - 0.5)
    axes.grid(axis="y")


def _draw_course(axes: Axes, course: pd.DataFrame, changes: pd.DataFrame) -> None:
    term, first = course["term"][0], course.dropna(subset="shift")["group"].iloc[0]
    look: dict[str, Any] = _look(0) | {"color": "black", "clip_on": False}
    axes.errorbar(course.index, course["shift"], _margins(course, "shift"), **look)
    axes.set_ylabel(f"Shift of “{term}” from {first}")
    axes.set_ylim(0, 1.05 * max(course["high"].max(), 0.01))
    _name_periods(axes, course["group"].tolist())
    if len(course) <= _MOST_LABELS:
        style: dict[str, Any] = {"ha": "center", "va": "bottom", "fontsize": 7.5, "color": GREY}
        for place, group in enumerate(course["group"]):
            short = [word for word in changes[changes["group"] == group]["neighbor"] if len(word) <= 50 // len(course)]
            axes.text(place, 1.03, "\n".join(short[:3]), transform=axes.get_xaxis_transform(), **style)


def _draw_lines(axes: Axes, similarity: pd.DataFrame) -> None:
    lines = list(similarity.groupby("other", sort=False))
    handles = []
    for number, (_, line) in enumerate(lines):
        places = np.arange(len(line)) + 0.3 * (number + 0.5) / len(lines) - 0.15  # so that the bars do not overlap
        handles.append(axes.errorbar(places, line["similarity"], _margins(line, "similarity"), **_look(number))[0])
    axes.set_ylabel(f"Cosine with “{similarity['term'][0]}” (95% interval)")
    _name_periods(axes, lines[0][1]["group"].tolist())
    place: dict[str, Any] = {
        "loc": "lower left",
        "bbox_to_anchor": (-0.02, 1),
        "ncols": 3,
        "columnspacing": 1,
        "handlelength": 1.4,
    }
    axes.legend(handles, [str(other) for other, _ in lines], **place)


def _draw_rows(axes: Axes, similarity: pd.DataFrame) -> None:
    groups = [(name, rows) for name, rows in similarity.groupby("group", sort=False) if rows["low"].notna().any()]
    others, handles = similarity["other"].unique(), []
    for number, (_, rows) in enumerate(groups):
        places = np.arange(len(rows)) + 0.6 * (number + 0.5) / len(groups) - 0.3
        look: dict[str, Any] = _look(number) | {"linestyle": "none"}
        handles.append(axes.errorbar(rows["similarity"], places, xerr=_margins(rows, "similarity"), **look)[0])
    axes.set_yticks(range(len(others)), others)
    axes.set(xlabel=f"Cosine with “{similarity['term'][0]}” (95% interval)", ylim=(len(others) - 0.5, -0.5))
    axes.grid(axis="x")
    axes.legend(handles, [str(name) for name, _ in groups], loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
