"""Figures that the papers give in their running text, beside ours."""

from collections import Counter
from pathlib import Path

import numpy as np

from gramvec.annotation.annotate import Annotation
from gramvec.corpus.stream import Ids, Stream
from gramvec.job import Job
from gramvec.report.cells import NOTHING, Record, number
from gramvec.report.tables import Panel, write_table
from gramvec.room import MIB, fit
from gramvec.vectors.formats import load_within
from gramvec.vectors.vectors import Vectors

FIGURES = {
    "london": "Gram, section 3: Athens is to Greece as London is to",
    "grams": "Gram, A.2: distinct grams of one to three words",
    "synsets": "Gram, A.2: distinct synsets, chosen or related",
    "tags": "Gram, A.2: distinct tags",
    "combined_words": "Gram, A.2: words in Combined",
    "combined_phrases": "Gram, A.2: longer grams in Combined",
    "salience_tokens": "Salience, section V: words of text",
    "salience_vocabulary": "Salience, section V: words in the vocabulary",
}
_BLOCK, _BAND = 1 << 21, 1 << 22  # places that are read, and about how many are sorted, at a time


def table_quoted(
    out: Path,
    job: Job,
    *,
    gram: Path,
    stream: Path,
    annotations: list[Path],
    combined: Path,
    salience: Path,
    published: Record,
    notes: list[str],
) -> None:
    """`stream` and `annotations` are those of the `combined` model."""
    fit(job, "counting distinct grams", 200 * MIB)
    text, kinds = Stream(stream), Counter(load_within(job, combined).kinds.tolist())
    baseline = load_within(job, salience)
    measured = {
        "london": _london(load_within(job, gram)),
        "grams": distinct_grams(text.ids, len(text.counts)),
        "synsets": len({synset for shard in annotations for synset in Annotation(shard).tables["synsets"].tolist()}),
        "tags": kinds["tag"],
        "combined_words": kinds["word"],
        "combined_phrases": kinds["phrase"],
        "salience_tokens": baseline.meta["corpus"]["words"],
        "salience_vocabulary": len(baseline),
    }
    records = [{"figure": name, "measured": measured[name], "published": published[name]} for name in FIGURES]
    rows = [
        {"Figure": title, "Measured": _cell(measured[name]), "Published": _cell(published[name])}
        for name, title in FIGURES.items()
    ]
    write_table(out, "Figures from the papers' text", [Panel("Beside ours", rows)], notes, records)


def distinct_grams(ids: Ids, words: int) -> int:
    """Runs of one to three words that cross no break, however rare. They go in bands, by their first word."""
    found, bands = words, 1 + len(ids) // _BAND
    for band in range(bands):
        pairs, thirds = [], []
        for start in range(0, len(ids), _BLOCK):
            block = np.r_[ids[start : start + _BLOCK + 2], -1, -1]
            first, second, third = block[:-2][:_BLOCK], block[1:-1][:_BLOCK], block[2:][:_BLOCK]
            wanted = (first >= 0) & (second >= 0) & (first % bands == band)
            pairs.append(first[wanted].astype(np.int64) * words + second[wanted])
            thirds.append(third[wanted])
        distinct, pair = np.unique(np.concatenate(pairs), return_inverse=True)
        last = np.concatenate(thirds)
        found += len(distinct) + len(np.unique((pair * words + last)[last >= 0]))
    return found


def _london(vectors: Vectors) -> str | None:
    terms = ("athens", "greece", "london")
    return vectors.analogy(*terms, n=1)[0][0] if len(vectors) > 3 and all(term in vectors for term in terms) else None


def _cell(value: str | int | None) -> str:
    return NOTHING if value is None else value if isinstance(value, str) else number(value)
