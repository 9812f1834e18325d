"""A sweep of the salience paper's models: scores averaged over seeds, and the choice of a rate."""

from collections import defaultdict
from pathlib import Path

from gramvec.report.cells import Record, mean_and_spread
from gramvec.report.records import coverage, coverage_warning, first, read_json, select
from gramvec.report.verdicts import margin_of_lead

BASELINE = "baseline"
MODELS = {BASELINE: "CBOW baseline", "gcide": "Definitions and synonyms", "lists": "Lists"}
WORDSIM, MEN, MEN_DEV, MEN_TEST = "ws-353-all", "men", "men-dev", "men-test"
SETS = {WORDSIM: "WordSim-353", MEN: "MEN", MEN_DEV: "MEN dev", MEN_TEST: "MEN test"}
_POINT = ("knowledge", "dim", "rate", "set")


def read_sweep(path: Path) -> list[Record]:
    """One point for each knowledge, dimension, rate and set. `margin` is that of its lead over the baseline."""
    runs = defaultdict(list)
    records = read_json(path)
    for run in records:
        runs[tuple(run[key] for key in _POINT)].append(run)
    points = []
    for place, seeds in runs.items():
        rho, spread = mean_and_spread(run["rho"] for run in seeds)
        scores = {"rho": rho, "spread": spread, "seeds": len(seeds), "coverage": coverage(seeds[0])}
        baselines = select(records, knowledge=BASELINE, set=seeds[0]["set"])
        margin = margin_of_lead(*([run["jackknife"] for run in some] for some in (seeds, baselines)))
        points.append(dict(zip(_POINT, place, strict=True)) | scores | {"margin": margin})
    return points


def picked(points: list[Record], knowledge: str, *, on: str, scored: str) -> Record:
    """The point on the set `scored` at the rate that is best on the set `on`; the lower rate wins a tie."""
    known = [point for point in select(points, knowledge=knowledge, set=on) if point["rho"] is not None]
    if not known:
        return {}
    best = max(known, key=lambda point: (point["rho"], -point["rate"]))
    return first(points, knowledge=knowledge, set=scored, rate=best["rate"])


def sweep_notes(points: list[Record]) -> list[str]:
    """How the scores were made, and how much of each set they cover."""
    if not points:
        return []
    covered = {point["set"]: point["coverage"] for point in points}
    seeds = points[0]["seeds"]
    runs = (
        f"mean ± standard deviation of {seeds} seeds" if seeds > 1 else "one seed, so small differences may be chance"
    )
    shares = ", ".join(f"{SETS[name]} {share:.1f}%" for name, share in covered.items())
    return [*coverage_warning(covered.values()), f"Spearman's ρ on covered pairs; {runs}. Coverage: {shares}."]
