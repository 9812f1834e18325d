"""Beyond the gram paper: how well senses are told apart, and vectors for unknown words."""

from pathlib import Path

from gramvec.job import Job
from gramvec.reporting.cells import number
from gramvec.reporting.records import coverage, read_scores
from gramvec.reporting.similarity_table import HOW, interval_cell
from gramvec.reporting.tables import Panel, write_table

METHODS = {
    "first sense": "First sense in WordNet",
    "lesk": "Lesk, as in the paper",
    "wide": "Sense order and wide glosses",
}


def senses(out: Path, job: Job, *, scores: Path | None, notes: list[str]) -> None:
    records = read_scores(scores) if scores else []
    rows = [
        {
            "Method": METHODS[record["method"]],
            "Answered": f"{record['answered']:,} of {record['instances']:,}",
            **{key.capitalize(): number(record[key], 1) for key in ("precision", "recall", "f1")},
        }
        for record in records
    ]
    write_table(out, "Word sense disambiguation", [Panel("All words, in percent", rows)], notes, records)


def unknown_words(out: Path, job: Job, *, scores: dict[str, Path], notes: list[str]) -> None:
    records = [
        {"model": model, **record, "coverage": coverage(record)}
        for model, path in scores.items()
        for record in read_scores(path)
    ]
    rows = [
        {
            "Model": record["model"],
            "Unknown words": record["unknown_words"],
            "Covered": f"{record['covered']:,} of {record['pairs']:,}",
            "ρ": interval_cell(record),
        }
        for record in records
    ]
    write_table(out, "Vectors for unknown words", [Panel("RW-STANFORD", rows)], [HOW, *notes], records)
