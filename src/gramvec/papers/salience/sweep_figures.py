"""The salience paper's three figures: similarity against dimension, and against the pairs' learning rate."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gramvec.job import Job
from gramvec.papers.salience.sweep import (
    BASELINE,
    MEN,
    MEN_DEV,
    MEN_TEST,
    MODELS,
    SETS,
    picked,
    read_sweep,
    sweep_notes,
)
from gramvec.report import figures
from gramvec.report.cells import Record
from gramvec.report.records import first, select

LINES = {"gcide": (figures.DARK_BLUE, "o"), "lists": (figures.ORANGE, "s")}
RING = {"s": 170, "facecolors": "none", "edgecolors": "black", "linewidths": 1.1, "zorder": 4}


def figure_dimensions(out: Path, job: Job, *, scores: Path, name: str, title: str, notes: list[str]) -> None:
    points = read_sweep(scores)
    with figures.new_figure(6.4, 4) as figure:
        axes = figure.subplots()
        _draw(axes, points, "dim")
        axes.set(title=f"{SETS[name]} by dimension", xlabel="Dimensions")
        _legend(figure, points)
        figures.write_figure(out, figure, title, [*sweep_notes(points), *notes], points)


def figure_rates(out: Path, job: Job, *, scores: Path, name: str, title: str, form: str, notes: list[str]) -> None:
    """Where MEN's splits were scored, its figure has a second plot with the rate picked on the dev split."""
    points = read_sweep(scores)
    plots = [(name, name)] + [(MEN_DEV, MEN_TEST)] * (name == MEN and bool(select(points, set=MEN_DEV)))
    records = [point | {"picked_on": None} for point in points if any(point["set"] in plot for plot in plots)]
    with figures.new_figure(6.4 if len(plots) == 1 else 10.5, 4) as figure:
        row = figure.subplots(ncols=len(plots), sharey=True, squeeze=False, gridspec_kw={"wspace": 0.1})[0]
        for axes, (on, scored) in zip(row, plots, strict=True):
            axes.set_xscale("log")
            _draw(axes, select(records, set=scored), "rate")
            for knowledge in LINES:
                if (point := picked(records, knowledge, on=on, scored=scored)).get("rho") is not None:
                    point["picked_on"] = on
                    axes.scatter(point["rate"], point["rho"], label="Picked rate", **RING)
            how = "the test set itself" if on == scored else SETS[on]
            heading = f"{SETS[scored]}{f' ({form})' if form and on == scored else ''}: rate picked on {how}"
            axes.set(title=heading, xlabel="Learning rate of the pairs")
            axes.label_outer()
        _legend(figure, records)
        figures.write_figure(out, figure, title, [*sweep_notes(records), *notes], records)


def _draw(axes: Axes, points: list[Record], along: str) -> None:
    scored = [point for point in points if point["rho"] is not None]
    for knowledge, (color, marker) in LINES.items():
        if line := select(scored, knowledge=knowledge):
            x, y, spread = ([point[key] for point in line] for key in (along, "rho", "spread"))
            axes.plot(x, y, color=color, marker=marker, markersize=4.5, label=MODELS[knowledge])
            if None not in spread:
                axes.errorbar(x, y, spread, color=color, linestyle="", linewidth=1, capsize=3)
    if base := first(scored, knowledge=BASELINE):
        axes.axhline(base["rho"], color=figures.GREY, linestyle="--", label=f"{MODELS[BASELINE]}, {base['dim']}d")
        if spread_of_base := base["spread"]:
            axes.axhspan(base["rho"] - spread_of_base, base["rho"] + spread_of_base, color="#eeeeee", zorder=0)
    if not scored:
        reason = "too few of the set's pairs are in the vocabulary" if points else "the set is absent"
        axes.text(0.5, 0.5, f"No scores:\n{reason}", ha="center", color=figures.GREY, transform=axes.transAxes)
        axes.set_axis_off()
    ticks = sorted({point[along] for point in points if point["knowledge"] != BASELINE})
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
    axes.margins(0.06, 0.12)
    axes.set_ylabel("Spearman's ρ")
    axes.grid(axis="y")


def _legend(figure: Figure, points: list[Record]) -> None:
    handles, labels = figure.axes[0].get_legend_handles_labels()
    if entries := dict(zip(labels, handles, strict=True)):
        seeds = points[0]["seeds"]
        title = f"Mean of {seeds} seeds ± one standard deviation" if seeds > 1 else "One seed"
        title += f". Coverage: {min(point['coverage'] for point in points):.0f}% of pairs"
        place: Record = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.01), "ncols": len(entries)}
        figure.legend(entries.values(), entries, title=title, title_fontsize=8.5, **place)
