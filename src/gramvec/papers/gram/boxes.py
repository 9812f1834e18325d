"""A diagram of a sentence: boxes that span one or more words, in labelled bands. Lengths are in inches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from gramvec.report.cells import Record
from gramvec.report.figures import GREY

WORD, PHRASE, TAG, SYNSET, UNKNOWN = "#f0f0f0", "#fde3bf", "#dff0d8", "#cfe7f7", "white"
TEXT_SIZE, DETAIL_SIZE = 9.5, 7.5
PADDING, LANE_GAP, BAND_GAP, MARGIN = 0.09, 0.06, 0.16, 1.5


@dataclass(frozen=True, eq=False)
class Box:
    start: int  # in words
    length: int
    text: str
    fill: str
    detail: str = ""  # in small print below the text
    dashed: bool = False

    @property
    def height(self) -> float:
        return 0.28 + 0.135 * len(self.detail.splitlines())


def lanes(boxes: Sequence[Box]) -> list[list[Box]]:
    """Each box goes to the first lane in which it overlaps no other."""
    packed: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.start):
        if lane := next((lane for lane in packed if lane[-1].start + lane[-1].length <= box.start), None):
            lane.append(box)
        else:
            packed.append([box])
    return packed


class Diagram:
    """Draws the bands from top to bottom, and sizes the figure to fit them."""

    def __init__(self, figure: Figure, title: str, bands: Sequence[tuple[str, Sequence[Box]]], gutter: float) -> None:
        self.axes = figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self.places: dict[Box, tuple[float, float, float]] = {}  # left edge, right edge and middle height
        edges = self._edges([box for _, boxes in bands for box in boxes], gutter)
        self.axes.text(0, 0.1, title, size=10.5, va="center")
        top = 0.4
        for name, boxes in bands:
            if boxes:
                self.axes.text(0, top + 0.14, name, size=8.5, color=GREY, va="center")
                for lane in lanes(boxes):
                    for box in lane:
                        self._draw(box, edges[box.start], edges[box.start + box.length] - gutter, top)
                    top += max(box.height for box in lane) + LANE_GAP
                top += BAND_GAP - LANE_GAP
        self.bottom = top
        figure.set_size_inches(edges[-1], top)
        self.axes.set(xlim=(0, edges[-1]), ylim=(top, 0))

    def footnote(self, text: str) -> None:
        self.axes.text(0, self.bottom, text, size=8.5, style="italic", va="top")

    def _width(self, text: str, size: float) -> float:
        probe = self.axes.text(0, 0, text, size=size)
        width = probe.get_window_extent().width / self.axes.figure.dpi
        probe.remove()
        return width

    def _edges(self, boxes: list[Box], gutter: float) -> list[float]:
        """Where each word's column begins, so that every box holds its text."""
        widths = [0.0] * max((box.start + box.length for box in boxes), default=0)
        for box in sorted(boxes, key=lambda box: box.length):
            needed = max(self._width(box.text, TEXT_SIZE), self._width(box.detail, DETAIL_SIZE)) + 2 * PADDING + gutter
            span = slice(box.start, box.start + box.length)
            widths[span] = [width + max(0, needed - sum(widths[span])) / box.length for width in widths[span]]
        return list(accumulate(widths, initial=MARGIN))

    def _draw(self, box: Box, left: float, right: float, top: float) -> None:
        style: Record = {
            "facecolor": box.fill,
            "edgecolor": "#888888",
            "linewidth": 0.6,
            "linestyle": "--" if box.dashed else "-",
        }
        self.axes.add_patch(
            FancyBboxPatch((left, top), right - left, box.height, "round,pad=0,rounding_size=0.05", **style)
        )
        self.axes.text((left + right) / 2, top + 0.185, box.text, size=TEXT_SIZE, ha="center")
        self.axes.text(
            (left + right) / 2, top + 0.255, box.detail, size=DETAIL_SIZE, color="#444444", ha="center", va="top"
        )
        self.places[box] = left, right, top + box.height / 2
