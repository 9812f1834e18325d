"""Labelling the points of a scatter plot so that no label covers another, or a point."""

import math
from collections.abc import Iterator, Sequence

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

GAP = 4  # typographic points between a marker and its label
DIRECTIONS = (0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240)  # degrees, best first
RINGS_INSIDE = 14  # of places around a point; further ones may leave the axes


def separate(axes: Axes, labels: Sequence[Text]) -> None:
    """Move each label from its point to the nearest free place; earlier labels choose first."""
    axes.autoscale_view()
    axes.set_autoscale_on(False)
    axes.apply_aspect()
    gap, to_data = GAP * axes.figure.dpi / 72, axes.transData.inverted()
    points = [axes.transData.transform(label.get_position()) for label in labels]
    taken = [Bbox.from_bounds(x, y, 0, 0).padded(0.8 * gap) for x, y in points]
    for label, (x, y) in zip(labels, points, strict=True):
        label.set(ha="center", va="center")
        ring, box = next(
            (ring, box)
            for ring, box in _places(x, y, label.get_window_extent().padded(gap / 4), gap)
            if (ring >= RINGS_INSIDE or (axes.bbox.contains(*box.min) and axes.bbox.contains(*box.max)))
            and not box.count_overlaps(taken)
        )
        taken.append(box)
        label.set_position(tuple(to_data.transform(box.get_points().mean(axis=0))))
        if ring:
            edge = min(max(x, box.x0), box.x1), min(max(y, box.y0), box.y1)
            axes.plot(*to_data.transform([(x, y), edge]).T, color=label.get_color(), linewidth=0.5, zorder=1)


def _places(x: float, y: float, size: Bbox, gap: float) -> Iterator[tuple[int, Bbox]]:
    """Boxes of one size on ever wider rings around a point, without end."""
    ring = 0
    while True:
        for angle in map(math.radians, DIRECTIONS):
            across, up, reach = math.cos(angle), math.sin(angle), gap * (1.1 + 2 * ring)
            corner = max(abs(across), abs(up))
            left = x + reach * across + size.width * (across / corner - 1) / 2
            bottom = y + reach * up + size.height * (up / corner - 1) / 2
            yield ring, Bbox.from_bounds(left, bottom, size.width, size.height)
        ring += 1
