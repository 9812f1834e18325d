"""A study's own models, side by side on every test."""

from pathlib import Path

from gramvec.job import Job
from gramvec.report.cells import Record, mean_and_spread, percent, plus_minus, with_coverage
from gramvec.report.records import (
    BIRD_METHODS,
    POOLED,
    SET_TITLES,
    coverage,
    coverage_warning,
    first,
    mean_note,
    read_json,
    scored_by_all,
    select,
)
from gramvec.report.tables import Panel, write_table

BIRD = {f"bird-{method}": heading for method, heading in BIRD_METHODS.items()}
SETS_IN_PANEL = 6


def table_scores(
    out: Path, job: Job, *, scores: dict[str, list[Path]], titles: dict[str, str], notes: list[str]
) -> None:
    """`scores` holds, for each model, one measurement for each seed."""
    models = {name: list(map(read_json, paths)) for name, paths in scores.items()}
    averaged = scored_by_all([run for runs in models.values() for run in runs])
    records = [record for name, runs in models.items() for record in _over_seeds(name, runs, averaged)]
    summary = {
        "mean": f"Mean of {len(averaged)}",
        "mean-unlinked": "Mean, unlinked pairs",
        "found": "Found",
        "found-exported": "Found, exported",
        "men-test": "MEN test",
        "google-analogies": "Analogies",
    }
    sets = [(name, title) for name, title in titles.items() if select(records, test=name)]
    parts = [dict(sets[start : start + SETS_IN_PANEL]) for start in range(0, len(sets), SETS_IN_PANEL)]
    panels = [
        _panel("Summary", summary, records),
        *(_panel("Word similarity" + ", continued" * bool(at), part, records) for at, part in enumerate(parts)),
        *(_panel("Found" + ", continued" * bool(at), _of_found(part), records) for at, part in enumerate(parts)),
        _panel("Phrases: BiRD", BIRD, records),
    ]
    seeds = max(map(len, models.values()), default=0)
    how = (
        "Spearman's ρ on covered pairs, and top-1 accuracy in percent on covered analogies; "
        + (f"mean ± standard deviation of {seeds} seeds" if seeds > 1 else "one seed")
        + ". In brackets: the share of the pairs or questions that the score rests on."
    )
    how += (
        " Found is the share of a set's closest fifth of pairs that are among each other's ten neighbours, as "
        "the command “neighbors” lists them or, for exported, by plain cosines. The summary pools all sets but RW."
    )
    warning = coverage_warning(record["coverage"] for record in records if record["test"] in SET_TITLES)
    notes = [*warning, how, *mean_note(averaged), *notes] if models else ["This study names no models of its own."]
    write_table(out, "Scores of the study's models", panels, notes, records)


def _of_found(titles: dict[str, str]) -> dict[str, str]:
    return {f"found-{name}": title for name, title in titles.items()}


def _tests(run: Record, averaged: list[str]) -> dict[str, tuple[float | None, float | None]]:
    """Each test's score and coverage, for one seed."""
    tests = {score["set"]: (score["rho"], coverage(score)) for score in run["similarity"]}
    tests |= {f"{score['set']}-{score['method']}": (score["rho"], coverage(score)) for score in run["phrases"]}
    tests |= {score["set"]: (score["top1"], coverage(score)) for score in select(run["analogies"], section="total")}
    for score in run["found"]:
        test = "found" if score["set"] == POOLED else f"found-{score['set']}"
        share = percent(score["close_pairs"], score["pairs"])
        tests[test] = score["found"], share
        if score["set"] == POOLED:
            tests["found-exported"] = score["found_exported"], share
    sets = [first(run["similarity"], set=name) for name in averaged]
    for test, rho, count in (("mean", "rho", "covered"), ("mean-unlinked", "unlinked_rho", "unlinked")):
        if sets and rho in sets[0]:
            shares = [percent(score[count], score["pairs"]) for score in sets]
            tests[test] = mean_and_spread(score[rho] for score in sets)[0], mean_and_spread(shares)[0]
    return tests


def _over_seeds(model: str, runs: list[Record], averaged: list[str]) -> list[Record]:
    seeds = [_tests(run, averaged) for run in runs]
    records = []
    for test in seeds[0]:
        values, shares = zip(*(tests[test] for tests in seeds), strict=True)
        score, spread = mean_and_spread(values)
        measured = {"score": score, "spread": spread, "seeds": len(seeds), "coverage": mean_and_spread(shares)[0]}
        records.append({"model": model, "test": test, **measured})
    return records


def _panel(title: str, headings: dict[str, str], records: list[Record]) -> Panel:
    rows: dict[str, dict[str, str]] = {}
    for test, heading in headings.items():
        for record in select(records, test=test):
            cell = plus_minus(record["score"], record["spread"], 1 if test.endswith("analogies") else 3)
            row = rows.setdefault(record["model"], {"Model": record["model"]})
            row[heading] = with_coverage(cell, record["coverage"])
    return Panel(title, list(rows.values()))
