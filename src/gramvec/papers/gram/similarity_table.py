"""The gram paper's table 2: word similarity, with phrase similarity below it."""

from pathlib import Path

from gramvec.job import Job
from gramvec.report.cells import NOTHING, Record, mean_and_spread, number, plus_minus, with_coverage
from gramvec.report.records import (
    BIRD_METHODS,
    PUBLISHED,
    SET_TITLES,
    coverage,
    coverage_warning,
    first,
    label,
    mean_note,
    read_json,
    scored_by_all,
    select,
)
from gramvec.report.tables import Panel, write_table
from gramvec.report.verdicts import margin_of_mean_lead

CONTROL = "Words only"  # in the .csv, a mean's `margin` is that of its lead over this model
HOW = (
    "Spearman's ρ between cosines and people's scores, on the pairs whose words are in the vocabulary. "
    "± is half of a 95% bootstrap interval over pairs. In brackets: the share of the set's pairs that is covered."
)


def table_similarity(
    out: Path,
    job: Job,
    *,
    scores: list[Path],
    rows: list[Record],
    published: Record,
    titles: dict[str, str],
    notes: list[str],
) -> None:
    measured = [row | read_json(path) for row, path in zip(rows, scores, strict=True)]
    averaged = scored_by_all(measured)
    models = measured + _published_models(published)
    records = [record for model in models for record in _records(model, averaged)]
    for model in select(measured, origin="measured"):
        mean = first(records, model=model["model"], origin="measured", dim=model["dim"], set="mean")
        control = select(measured, model=CONTROL, origin="measured", dim=model["dim"])
        mean["margin"] = margin_of_mean_lead([model], control, averaged)
    titles = titles | ({"mean": f"Mean of {len(averaged)}"} if averaged else {})
    panels = [_words_panel(dim, select(records, dim=dim), titles) for dim in sorted({model["dim"] for model in models})]
    panels.append(Panel("Phrases: BiRD", [_bird_row(model) for model in measured if model["phrases"]]))
    ours = [record["coverage"] for record in select(records, origin="measured") if record["set"] in SET_TITLES]
    notes = [*coverage_warning(ours), HOW, *mean_note(averaged), *notes]
    write_table(out, "Gram paper, table 2: word similarity", panels, notes, records)


def _published_models(published: Record) -> list[Record]:
    return [
        {
            "model": f"{model['model']} {model['corpus']}",
            "origin": PUBLISHED,
            "dim": model["dim"],
            "similarity": [{"set": name, "rho": scores[at]} for name, scores in published["sets"].items()],
            "phrases": [],
        }
        for at, model in enumerate(published["models"])
    ]


def _records(model: Record, averaged: list[str]) -> list[Record]:
    mean, _ = mean_and_spread(first(model["similarity"], set=name)["rho"] for name in averaged)
    scores = [*model["similarity"], {"set": "mean", "rho": mean}, *model["phrases"]]
    named = {key: model[key] for key in ("model", "origin", "dim")}
    return [named | score | {"coverage": coverage(score)} for score in scores]


def interval_cell(score: Record) -> str:
    margin = None if score.get("low") is None else (score["high"] - score["low"]) / 2
    return with_coverage(plus_minus(score.get("rho"), margin, 3), coverage(score))


def _words_panel(dim: int, records: list[Record], titles: dict[str, str]) -> Panel:
    columns = dict.fromkeys(map(label, records), NOTHING)
    rows = [
        {"Set": title, **columns, **{label(record): interval_cell(record) for record in select(records, set=name)}}
        for name, title in titles.items()
    ]
    return Panel(f"Words, {dim} dimensions", rows)


def _bird_row(model: Record) -> dict[str, str]:
    cells = {heading: interval_cell(first(model["phrases"], method=name)) for name, heading in BIRD_METHODS.items()}
    return {"Model": label(model), "Dim": number(model["dim"]), **cells}
