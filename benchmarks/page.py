"""The kept figures of `python -m benchmarks`, and the tables that docs/performance.md makes of them."""

import csv
from collections.abc import Iterable
from typing import Any

from gramvec.files import shipped

Record = dict[str, Any]
FIGURES, PAGE = shipped("docs/performance.md").with_suffix(".csv"), shipped("docs/performance.md")
_COLUMNS = [(size, interface) for size in ("large", "small") for interface in ("command", "python", "workflow")]
_HEADINGS = [f"{interface.capitalize()}, {size}" for size, interface in _COLUMNS]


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


def _tables(rows: list[Record]) -> dict[str, str]:
    tasks: dict[str, dict[str, Record]] = {row["task"]: {"large": {}, "small": {}} for row in rows}
    for row in rows:
        tasks[row["task"]][row["size"]] = row
    ratios, alone, scores = [], [], []
    for task, sizes in tasks.items():
        large = sizes["large"]
        if peer := large.get("peer") or sizes["small"].get("peer"):
            seconds = _seconds(large, "command") or _seconds(large, "python")
            ratios.append([task, peer, *(_ratio(sizes[size], interface) for size, interface in _COLUMNS), seconds])
        else:
            alone.append([task, *(_seconds(sizes[size], interface) for size, interface in _COLUMNS)])
        if large.get("scores"):
            scores.append([task, large["scores"], large["peer_scores"], str(large["mib"]), str(large["peer_mib"])])
    return {
        "ratios": _table(["Task", "Peer"], [*_HEADINGS, "Our seconds, large"], ratios),
        "seconds": _table(["Task"], _HEADINGS, alone),
        "scores": _table(["Task"], ["Our scores", "The peer's", "Our MiB", "The peer's"], scores),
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
