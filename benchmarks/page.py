"""The kept figures of `python -m benchmarks`, and the tables that docs/performance.md makes of them."""

import csv
from collections.abc import Iterable
from typing import Any

from gramvec.files import shipped

Record = dict[str, Any]
FIGURES, PAGE = shipped("docs/performance.md").with_suffix(".csv"), shipped("docs/performance.md")
_INTERFACES = ("command", "python", "workflow")


def read_figures() -> list[Record]:
    return list(csv.DictReader(FIGURES.read_text(encoding="utf-8").splitlines())) if FIGURES.exists() else []


def _rounded(number: Any) -> str:
    return f"{float(number):,.0f}" if float(number) >= 20 else f"{float(number):.{1 + (float(number) < 1)}f}"


def _seconds(row: Record, interface: str) -> str:
    return _rounded(row[interface]) if row.get(interface) else ""


def _ratio(row: Record, interface: str) -> str:
    theirs = row.get("peer_inner" if interface == "python" else "peer_whole")
    return f"{_rounded(float(theirs) / float(row[interface]))}×" if theirs and row.get(interface) else ""


def _table(words: list[str], numbers: list[str], lines: Iterable[list[str]]) -> str:
    rule = ["---"] * len(words) + ["--:"] * len(numbers)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [words + numbers, rule, *lines])


def _ratios(rows: list[Record], size: str) -> str:
    lines = []
    for row in rows:
        if row["size"] == size and row.get("peer"):
            seconds = _seconds(row, "command") or _seconds(row, "python")
            lines.append([row["task"], row["peer"], *(_ratio(row, interface) for interface in _INTERFACES), seconds])
    return _table(["Task", "Peer"], [*map(str.capitalize, _INTERFACES), "Our seconds"], lines)


def _without_peer(rows: list[Record]) -> str:
    by_task = {(row["task"], row["size"]): row for row in rows if not row.get("peer")}
    columns = [(size, interface) for size in ("large", "small") for interface in _INTERFACES]
    lines = [
        [task, *(_seconds(by_task.get((task, size), {}), interface) for size, interface in columns)]
        for task in dict.fromkeys(task for task, _ in by_task)
    ]
    return _table(["Task"], [f"{interface.capitalize()}, {size}" for size, interface in columns], lines)


def _scores(rows: list[Record]) -> str:
    lines = [
        [str(row[name]) for name in ("task", "scores", "peer_scores", "mib", "peer_mib")]
        for row in rows
        if row["size"] == "large" and row.get("scores")
    ]
    return _table(["Task"], ["Our scores", "The peer's", "Our MiB", "The peer's"], lines)


def _tables(rows: list[Record]) -> dict[str, str]:
    return {
        "large": _ratios(rows, "large"),
        "small": _ratios(rows, "small"),
        "scores": _scores(rows),
        "seconds": _without_peer(rows),
    }


def write_page(rows: list[Record]) -> None:
    with FIGURES.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    text = PAGE.read_text(encoding="utf-8")
    for name, table in _tables(rows).items():
        before, opening, rest = text.partition(f"<!-- {name} -->")
        text = f"{before}{opening}\n\n{table}\n{rest[rest.index('<!-- end -->') :]}"
    PAGE.write_text(text, encoding="utf-8")
