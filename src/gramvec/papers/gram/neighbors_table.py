"""The gram paper's table 5: nearest neighbours among words, phrases, tags and synsets."""

import textwrap
from pathlib import Path

from gramvec.annotation.wordnet import WordNet
from gramvec.job import Job
from gramvec.report.cells import Record, number
from gramvec.report.records import PUBLISHED, select
from gramvec.report.tables import Panel, write_table
from gramvec.vectors.formats import load_within
from gramvec.vectors.vectors import Vectors

NEIGHBORS = 8
GLOSS_LENGTH = 80  # as shown; the .csv has all of it


def table_neighbors(
    out: Path,
    job: Job,
    *,
    vectors: Path,
    wordnet: Path,
    terms: list[str],
    published: dict[str, list[list[str | None]]],
    notes: list[str],
) -> None:
    model, lexicon = load_within(job, vectors), WordNet.load(wordnet)
    missing = [term for term in terms if model.find(term) is None]
    panels, records = [], []
    for term in dict.fromkeys(terms):
        ours = [{"rank": None, "kind": "missing"}] if term in missing else _nearest(model, lexicon, term)
        theirs = [
            {"rank": rank, "neighbor": token, "kind": kind, "gloss": gloss}
            for rank, (token, kind, gloss) in enumerate(published.get(term, []), 1)
        ]
        records += [{"term": term, "origin": "measured", **record} for record in ours]
        records += [{"term": term, "origin": PUBLISHED, **record} for record in theirs]
        rows = [{"Neighbour": "none: not in the vocabulary"}] if term in missing else list(map(_row, ours))
        panels += [Panel(term, rows), Panel(f"{term} ({PUBLISHED})", list(map(_row, theirs)))]
    how = f"Nearest by cosine among the {len(model):,} Combined vectors of {model.dim} dimensions."
    if select(records, origin=PUBLISHED, kind="synset"):
        how += " The paper gives a synset's gloss but not its name."
    write_table(out, "Gram paper, table 5: nearest neighbours of combined vectors", panels, [how, *notes], records)


def _nearest(model: Vectors, lexicon: WordNet, term: str) -> list[Record]:
    """`own_sense` is 1 for a synset that is a sense of the term, or of one of its words."""
    records, senses = [], {sense for text in (term, *term.split()) for sense in lexicon.senses(text)}
    for rank, (token, cosine) in enumerate(model.neighbors(term, NEIGHBORS, mix_forms=True), 1):
        kind = str(model.kinds[model.index[token]])
        record = {"rank": rank, "neighbor": token, "kind": kind, "cosine": round(cosine, 4), "gloss": None}
        if kind == "synset":
            record |= {"gloss": lexicon.gloss(token), "own_sense": int(lexicon.number(token) in senses)}
        records.append(record)
    return records


def _row(record: Record) -> dict[str, str]:
    return {
        "Rank": number(record["rank"]),
        "Neighbour": record["neighbor"] or "",
        "Kind": record["kind"],
        **({"Cosine": number(record["cosine"], 3)} if "cosine" in record else {}),
        "Gloss": textwrap.shorten(record["gloss"] or "", GLOSS_LENGTH, placeholder=" ..."),
    }
