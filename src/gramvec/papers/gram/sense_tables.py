"""Beyond the gram paper: how well senses are told apart."""

from pathlib import Path

from gramvec.job import Job
from gramvec.report.cells import number
from gramvec.report.records import read_scores
from gramvec.report.tables import Panel, write_table

METHODS = {
    "first sense": "First sense in WordNet",
    "lesk": "Lesk, as in the paper",
    "wide": "Sense order and wide glosses",
}


def table_senses(out: Path, job: Job, *, scores: Path | None, notes: list[str]) -> None:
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
