"""The tables and the plot of docs/performance.md."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from benchmarks.inputs import SIZES
from benchmarks.interfaces import INTERFACES
from gramvec.files import shipped

Record = dict[str, Any]
_LOOKS = {
    "python": ("Python", "o", "#1f6fb2"),
    "command": ("Command", "s", "#d1662c"),
    "workflow": ("Workflow", "^", "#3d8b4f"),
}


def ratio(row: Record, interface: str) -> float | None:
    theirs = row.get("peer_inner" if interface == "python" else "peer_whole")
    return float(theirs) / float(row[interface]) if theirs and row.get(interface) else None


def _rounded(number: Any) -> str:
    return f"{float(number):,.0f}" if float(number) >= 10 else f"{float(number):#.2g}".rstrip(".")


def _cells(row: Record) -> list[str]:
    ours = [_rounded(row[name]) if row.get(name) else "" for name in INTERFACES]
    ratios = [f" (**{_rounded(times)}×**)" if (times := ratio(row, name)) else "" for name in INTERFACES]
    whole = bool(row.get("command") or row.get("workflow"))
    theirs = [row["peer_inner"]] * bool(row.get("python")) + [row["peer_whole"]] * whole if row.get("peer") else []
    sampled = float(row.get("command") or 0) > 0.3  # memory is read ten times a second
    memory = " / ".join(str(row[key]) for key in ("mib", "peer_mib") if sampled and row.get(key))
    peer = f"{row['peer']}: {' / '.join(dict.fromkeys(map(_rounded, theirs)))}" if theirs else ""
    return [row["task"], *map("".join, zip(ours, ratios, strict=True)), peer, memory, row.get("note") or ""]


def _table(rows: list[Record]) -> str:
    head = "| Task | Python | Command | Workflow | Peer | MiB, ours / peer's | Scores and notes |\n"
    head += "|---|--:|--:|--:|---|--:|---|\n"
    return head + "".join(f"| {' | '.join(_cells(row))} |\n" for row in rows)


def _plot(rows: list[Record]) -> Figure:
    tasks = list(dict.fromkeys(row["task"] for row in rows if row.get("peer")))
    figure = Figure((10, 1.2 + 0.3 * len(tasks)), layout="constrained")
    for axes, size in zip(figure.subplots(1, len(SIZES), sharex=True, sharey=True), SIZES, strict=True):
        for interface, (label, marker, colour) in _LOOKS.items():
            shown = [row for row in rows if row["size"] == size and ratio(row, interface)]
            places = [tasks.index(row["task"]) for row in shown]
            axes.plot([ratio(row, interface) for row in shown], places, marker, color=colour, label=label, alpha=0.85)
        axes.axvline(1, color="0.2", linewidth=1)
        axes.set(title=f"{size.capitalize()} input", xscale="log", xlabel="Times as fast as the peer")
        axes.set(yticks=range(len(tasks)), yticklabels=tasks, ylim=(len(tasks) - 0.5, -0.5))
        axes.xaxis.set(major_formatter="{x:g}×", minor_formatter=NullFormatter())
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure


def write_page(rows: list[Record]) -> None:
    text = (page := shipped("docs/performance.md")).read_text(encoding="utf-8")
    for size in SIZES:
        table = _table([row for row in rows if row["size"] == size])
        before, opening, rest = text.partition(f"<!-- {size} -->")
        text = f"{before}{opening}\n\n{table}\n{rest[rest.index('<!-- end -->') :]}"
    page.write_text(text, encoding="utf-8")
    _plot(rows).savefig(shipped("docs/images/performance.png"), dpi=110)
