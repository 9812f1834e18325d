"""The gram paper's claims, each judged by a study's own table or figure."""

import math
from collections.abc import Callable

from gramvec.papers.gram.similarity_table import CONTROL
from gramvec.report.cells import Record, mean_and_spread, number
from gramvec.report.records import FEW_PAIRS, SET_TITLES, first, select
from gramvec.report.verdicts import TOO_LITTLE, Finding, Score, Verdict, Z, accuracy_margin, beats

ALLOWED_LOSS = 0.1  # of the control's accuracy; the paper calls a loss of half that "comparable"
FEWEST_ITEMS = 100


def analogies_are_kept(records: list[Record]) -> Finding:
    gram, words = _largest(records, "Gram"), _largest(records, CONTROL)
    allowance = ALLOWED_LOSS * (words.get("total_top1") or 0)
    verdict, evidence = _more_accurate({"with phrases": gram, "without": words}, allowance=allowance)
    return verdict, evidence + " A loss of under a tenth counts as none." * (verdict != Verdict.UNTESTED)


def dimensions_help(records: list[Record]) -> Finding:
    rows = sorted(select(records, model="Gram", origin="measured"), key=lambda row: row["dim"])
    if len(rows) < 2:
        return Verdict.UNTESTED, "The study trains these vectors at one size only."
    return _more_accurate({f"at {row['dim']}d": row for row in (rows[-1], rows[0])})


def similarity_improves(records: list[Record]) -> Finding:
    gram, words = (_largest(select(records, set="mean"), model) for model in ("Gram", CONTROL))
    shares = [row["coverage"] for row in select(records, model="Gram", origin="measured") if row["set"] in SET_TITLES]
    if (mean_and_spread(shares)[0] or 0) < FEW_PAIRS:
        return TOO_LITTLE
    return beats("Mean ρ", Score("with phrases", gram["rho"]), Score("without", words["rho"]), gram["margin"], 3)


def phrase_lies_by_synonyms(records: list[Record]) -> Finding:
    center, synonyms, parts = (select(records, role=role) for role in ("center", "synonym", "center part"))
    if not (center and synonyms and parts):
        return Verdict.UNTESTED, "The vocabulary lacks the phrase, its words or its synonyms."
    nearest_part = max(part["cosine_to_center"] for part in parts)
    nearer = sum(synonym["cosine_to_center"] > nearest_part for synonym in synonyms)
    verdict = _by_majority(nearer, len(synonyms))
    return verdict, (
        f"{nearer} of {len(synonyms)} synonyms are nearer to “{center[0]['term']}” than its words and their sum are "
        f"(cosine {number(nearest_part, 2)} at most)."
    )


def sentiment_improves(records: list[Record]) -> Finding:
    gram, random = (_largest(select(records, tokenization="gram"), model) for model in ("Gram", "Random"))
    if (gram.get("coverage") or 0) < FEW_PAIRS:
        return TOO_LITTLE
    return _more_accurate({"from gram vectors": gram, "from random ones": random}, "accuracy", "test")


def ratio_beats_glove(records: list[Record]) -> Finding:
    ratio, glove = (first(records, model=model, origin="measured") for model in ("RATIO, as coded", "GloVe"))
    return _more_accurate({"by RATIO": ratio, "by GloVe": glove}, "semantic_top10", "semantic_covered")


def synsets_lie_by_words(records: list[Record]) -> Finding:
    rows = [row for row in select(records, origin="measured") if row["kind"] != "missing"]
    terms = list(dict.fromkeys(row["term"] for row in rows))
    if not terms:
        return Verdict.UNTESTED, "The vocabulary lacks the terms that the table asks for."
    synsets = {term: row["neighbor"] for term in terms if (row := first(rows, term=term, own_sense=1))}
    examples = "".join(f" For “{term}” it is {synset}." for term, synset in list(synsets.items())[:2])
    found = f"A sense of the term or of its words is among the nearest for {len(synsets)} of {len(terms)} terms."
    return _by_majority(len(synsets), len(terms)), found + examples


CLAIMS: list[tuple[str, str, Callable[[list[Record]], Finding]]] = [
    ("Phrases do not harm word analogies", "tables/gram-1-analogy", analogies_are_kept),
    ("More dimensions improve analogies", "tables/gram-1-analogy", dimensions_help),
    ("Phrases improve word similarity", "tables/gram-2-similarity", similarity_improves),
    ("A phrase lies nearer to its synonyms than to its words", "figures/gram-2-phrase-pca", phrase_lies_by_synonyms),
    ("Gram vectors beat random ones in sentiment analysis", "tables/gram-3-sentiment", sentiment_improves),
    ("Raw counts beat GloVe on semantic analogies, at top 10", "tables/gram-4-combined", ratio_beats_glove),
    ("Words lie near their own synsets", "tables/gram-5-neighbors", synsets_lie_by_words),
]


def _largest(records: list[Record], model: str) -> Record:
    return max(select(records, model=model, origin="measured"), key=lambda row: row["dim"], default={})


def _more_accurate(
    rows: dict[str, Record], score: str = "total_top1", items: str = "covered", allowance: float = 0
) -> Finding:
    """Of two labelled rows, the first than the second. Taking them as independent errs toward "too close"."""
    if any((row.get(items) or 0) < FEWEST_ITEMS for row in rows.values()):
        return TOO_LITTLE
    of_items = [accuracy_margin(row[score], row[items]) for row in rows.values()]
    of_seeds = [Z * row["spread"] / math.sqrt(row["seeds"]) for row in rows.values() if row.get("spread")]
    ours, theirs = (Score(label, row[score]) for label, row in rows.items())
    return beats("Percent right", ours, theirs, math.hypot(*of_items, *of_seeds), 1, allowance)


def _by_majority(count: int, total: int) -> Verdict:
    """For what the paper shows by example."""
    return Verdict.HOLDS if 2 * count > total else Verdict.FAILS if 2 * count < total else Verdict.UNCLEAR
