"""The gram paper's table 3: sentiment accuracy of a Deep Averaging Network."""

from pathlib import Path

from gramvec.job import Job
from gramvec.report.cells import Record, mean_and_spread, number, plus_minus
from gramvec.report.records import PUBLISHED, coverage_warning, label, read_scores, select
from gramvec.report.tables import Panel, write_table

SST_CLASSES = 5


def table_sentiment(
    out: Path, job: Job, *, scores: list[Path], rows: list[Record], published: list[Record], notes: list[str]
) -> None:
    measured = [_record(row, read_scores(path)) for row, path in zip(rows, scores, strict=True)]
    measured.sort(key=lambda record: record["dim"])
    copied = [row | {"origin": PUBLISHED, "classes": SST_CLASSES} for row in published]
    panels = [
        Panel(
            "Measured" if select(measured, classes=SST_CLASSES) else "Measured, on a stand-in for SST",
            list(map(_measured_row, measured)),
        ),
        Panel("Published, on SST", [_row(record | {"model": _with_corpus(record)}) for record in copied]),
    ]
    warning = coverage_warning(record["coverage"] for record in select(measured, model="Gram"))
    notes = [*warning, *(_how(measured[0]) if measured else []), *notes]
    write_table(out, "Gram paper, table 3: sentiment", panels, notes, measured + copied)


def _record(row: Record, runs: list[Record]) -> Record:
    accuracy, spread = mean_and_spread(run["accuracy"] for run in runs)
    return {
        **row,
        **{key: runs[0][key] for key in ("dim", "classes", "train", "test")},
        "coverage": None if row["model"] == "Random" else mean_and_spread(run["coverage"] for run in runs)[0],
        "seeds": len(runs),
        "dev": mean_and_spread(run["dev"] for run in runs)[0],
        "accuracy": accuracy,
        "spread": spread,
    }


def _with_corpus(record: Record) -> str:
    return f"{record['model']} {record.get('corpus', '')}".strip()


def _row(record: Record, **middle: str) -> dict[str, str]:
    return {
        "Model": label(record),
        "Tokenization": record["tokenization"],
        "Dim": number(record["dim"]),
        **middle,
        f"{record['classes']}-class accuracy": plus_minus(record["accuracy"], record.get("spread"), 1),
    }


def _measured_row(record: Record) -> dict[str, str]:
    return _row(record, Coverage=number(record["coverage"], 1, "%"), Dev=number(record["dev"], 1))


def _how(record: Record) -> list[str]:
    runs = f"mean ± standard deviation of {record['seeds']} seeds" if record["seeds"] > 1 else "one seed"
    notes = [
        f"Accuracy in percent on {record['test']:,} test sentences, after training on {record['train']:,} and "
        f"stopping at the best epoch on the dev split; {runs}. Coverage is the share of tokens with a given vector."
    ]
    if record["classes"] != SST_CLASSES:
        notes.append(f"This task has {record['classes']} classes, so it does not compare with the published rows.")
    return notes
