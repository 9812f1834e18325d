"""The gram paper's tables of analogies: table 1 for gram vectors, table 4 for combined vectors and RATIO."""

import math
from pathlib import Path

from gramvec.job import Job
from gramvec.report.cells import NOTHING, Record, number, size
from gramvec.report.records import (
    PUBLISHED,
    coverage,
    coverage_warning,
    first,
    label,
    read_json,
    read_scores,
    select,
)
from gramvec.report.tables import Panel, write_table

WORDS, PHRASES = "google-analogies", "phrase-analogies"
SECTIONS = {"semantic": "Sem", "syntactic": "Syn", "total": "Total"}
SCORES = [f"{section}_top{top}" for section in SECTIONS for top in (1, 10)]  # in the order of published.yaml
RATIO_RULES = {"formula": "RATIO, as printed", "code": "RATIO, as coded"}
HOW = (
    "Accuracy in percent of the covered questions, at top 1 and top 10, with answers drawn from the whole vocabulary. "
    "Sem and Syn are the semantic and syntactic questions. A question is covered if all four of its terms are in the "
    "vocabulary. Intervals are Wilson's, at 95%."
)


def table_analogy(
    out: Path,
    job: Job,
    *,
    scores: list[Path],
    rows: list[Record],
    published: Record,
    notes: list[str],
) -> None:
    models = [row | read_json(path) for row, path in zip(rows, scores, strict=True)]
    measured = [_record(model, WORDS) | _phrase_record(model) for model in models]
    joined = {model["model"]: model["grams"] for model in select(models, origin="measured")}
    shares = [_shares(name, facts) for name, facts in joined.items()]
    shares.append({"model": "Gram", "origin": PUBLISHED, **published["phrases"]})
    copied = list(map(_published_record, published["analogy"]))
    panels = [
        Panel("Word analogies", list(map(_row, measured + copied))),
        Panel("Phrase analogies", [_phrase_row(record) for record in measured if record["phrase_questions"]]),
        Panel("Share in phrases", list(map(_share_row, shares))),
    ]
    records = [record | first(shares, model=record["model"], origin=record["origin"]) for record in measured + copied]
    ours = select(measured, origin="measured")
    notes = [*coverage_warning(record["coverage"] for record in ours), HOW, *notes]
    write_table(out, "Gram paper, table 1: word analogies", panels, notes, records)


def table_combined(
    out: Path,
    job: Job,
    *,
    ratio: Path,
    scores: list[Path],
    rows: list[Record],
    published: list[Record],
    notes: list[str],
) -> None:
    """The first of `rows` is the GloVe of the counts that RATIO reads."""
    models = [row | read_json(path) for row, path in zip(rows, scores, strict=True)]
    counted = [
        models[0] | {"model": name, "dim": None, "analogies": select(read_scores(ratio), rule=rule)}
        for rule, name in RATIO_RULES.items()
    ]
    measured = [_record(model, WORDS) for model in counted + models]
    records = measured + list(map(_published_record, published))
    notes = [*coverage_warning([measured[0]["coverage"]]), HOW, *notes]
    title = "Gram paper, table 4: word analogies for combined vectors and RATIO"
    write_table(out, title, [Panel("Word analogies", list(map(_row, records)))], notes, records)


def wilson(accuracy: float | None, trials: int) -> tuple[float | None, float | None]:
    """The 95% interval of an accuracy, in percent."""
    if accuracy is None or not trials:
        return None, None
    share, pull = accuracy / 100, 1.96**2 / trials
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return 100 * (share + pull / 2 - reach) / (1 + pull), 100 * (share + pull / 2 + reach) / (1 + pull)


def _record(model: Record, questions: str) -> Record:
    sections = {name: first(model["analogies"], set=questions, section=name) for name in SECTIONS}
    total = sections["total"]
    low, high = wilson(total.get("top1"), total.get("covered", 0))
    return {
        "model": model["model"],
        "origin": model["origin"],
        "corpus": size(model["words"]),
        "dim": model["dim"],
        "vocabulary": model["vocabulary"],
        "questions": total.get("questions"),
        "covered": total.get("covered"),
        "coverage": coverage(total),
        **{f"{name}_top{top}": sections[name].get(f"top{top}") for name in SECTIONS for top in (1, 10)},
        "total_top1_low": low,
        "total_top1_high": high,
        "semantic_covered": sections["semantic"].get("covered"),
    }


def _phrase_record(model: Record) -> Record:
    record = _record(model, PHRASES)
    kept = ("questions", "covered", "coverage", "total_top1", "total_top10", "total_top1_low", "total_top1_high")
    return {f"phrase_{key}": record[key] for key in kept}


def _published_record(row: Record) -> Record:
    described = {key: value for key, value in row.items() if key != "scores"}
    return {**described, "origin": PUBLISHED, **dict(zip(SCORES, row["scores"], strict=True))}


def _interval(record: Record, key: str) -> str:
    low, high = record.get(f"{key}_low"), record.get(f"{key}_high")
    return NOTHING if low is None else f"{number(low, 1)} to {number(high, 1)}"


def _row(record: Record) -> dict[str, str]:
    return {
        "Model": label(record),
        "Corpus": record["corpus"] or NOTHING,
        "Dim": number(record.get("dim")),
        "Vocabulary": number(record.get("vocabulary")),
        "Coverage": number(record.get("coverage"), 1, "%"),
        **{
            f"{heading} {top}": number(record[f"{name}_top{top}"], 2)
            for name, heading in SECTIONS.items()
            for top in (1, 10)
        },
        "Total 1 interval": _interval(record, "total_top1"),
    }


def _phrase_row(record: Record) -> dict[str, str]:
    return {
        "Model": label(record),
        "Dim": number(record["dim"]),
        "Covered": f"{record['phrase_covered']:,} of {record['phrase_questions']:,}",
        "Top 1": number(record["phrase_total_top1"], 2),
        "Top 10": number(record["phrase_total_top10"], 2),
        "Top 1 interval": _interval(record, "phrase_total_top1"),
    }


def _shares(model: str, facts: Record) -> Record:
    lengths = [*facts["by_length"], 0, 0]
    counts = {"bigrams": lengths[1], "longer": sum(lengths[2:])}
    return {
        "model": model,
        "origin": "measured",
        "text_in_phrases": 100 * facts["text_in_phrases"],
        "vocabulary_in_phrases": 100 * facts["vocabulary_in_phrases"],
        **{f"vocabulary_in_{kind}": 100 * count / sum(lengths) for kind, count in counts.items()},
    }


def _share_row(record: Record) -> dict[str, str]:
    headings = {
        "text_in_phrases": "Text",
        "vocabulary_in_phrases": "Vocabulary",
        "vocabulary_in_bigrams": "Vocabulary: 2 words",
        "vocabulary_in_longer": "Vocabulary: 3 or more",
    }
    return {"Model": label(record), **{heading: number(record[key], 0, "%") for key, heading in headings.items()}}
