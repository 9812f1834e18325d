"""The look of every figure, and saving one with the same bytes each time."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from gramvec.report.cells import Record
from gramvec.report.tables import write_csv, write_markdown

RED, PINK, DARK_BLUE, LIGHT_BLUE, GREEN = "#d01c1f", "#e8719f", "#14307f", "#4fa3d9", "#2a8a3e"
ORANGE, GREY = "#d9730d", "#666666"
DPI = 160

# What each format would otherwise record of the clock.
FORMATS: dict[str, dict[str, Any]] = {".png": {}, ".pdf": {"CreationDate": None}, ".svg": {"Date": None}}

_DRAWING = threading.RLock()  # matplotlib's style is global, and steps can share a process
_STYLE = {
    "text.parse_math": False,  # `$x$` stays text
    "font.size": 9.5,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "gramvec",
}


@contextmanager
def new_figure(width: float, height: float) -> Iterator[Figure]:
    """Draw and save inside this block: it sets aside the user's matplotlibrc. Sizes are in inches."""
    with _DRAWING, matplotlib.style.context(["default", _STYLE]):
        figure = Figure((width, height), dpi=DPI)
        FigureCanvasAgg(figure)
        yield figure


def save_image(figure: Figure, path: Path) -> None:
    figure.savefig(path, metadata=FORMATS[path.suffix.lower()], bbox_inches="tight", pad_inches=0.12)


def write_figure(out: Path, figure: Figure, title: str, notes: Sequence[str], records: list[Record]) -> None:
    """Write the numbers to `out`, a .csv, and beside it the .png, the .pdf and the caption as .md."""
    write_csv(out, records)
    write_markdown(out.with_suffix(".md"), title, [], notes)
    for suffix in (".png", ".pdf"):
        save_image(figure, out.with_suffix(suffix))
