"""What a model was made from, as text to read."""

import csv
from collections.abc import Iterable, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from gramvec.corpus.signals import Signals
from gramvec.corpus.stream import END, Stream
from gramvec.grams.candidates import Candidates
from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.report.tables import csv_cell
from gramvec.room import fit, require_disk
from gramvec.settings import Phrasing
from gramvec.training.glove.tiles import Tiles
from gramvec.vectors.formats import load_within

_BLOCK = 1 << 18


def inspect_vocabulary(out: Path, job: Job, *, vectors: Path) -> None:
    """Stage: a model's tokens, in the order of its vectors."""
    model = load_within(job, vectors)
    counts, scores = (repeat(None) if column is None else column.tolist() for column in (model.counts, model.scores))
    _write(out, ["token", "kind", "count", "score"], zip(model.tokens, model.kinds.tolist(), counts, scores))  # noqa: B905


def inspect_grams(out: Path, job: Job, *, stream: Path, counts: list[Path], grams: Path, phrasing: Phrasing) -> None:
    """Stage: the counted grams, commonest first. The score is association where that ranks them, else importance."""
    text, kept = Stream(stream), set(Lattice(grams).tokens)
    found = Candidates.read(job, counts, phrasing.phrase_length, text.counts)
    scores = found.association if phrasing.ranking == "association" and len(found) else found.importance
    words = text.commonest(int(found.grams.max(initial=0)) + 1)
    spelled = (" ".join(words[word] for word in gram.tolist() if word != END) for gram in found.grams)
    rows = zip(spelled, map(int, found.counts), map(float, scores), strict=True)
    _write(out, ["gram", "count", "score", "kept"], ((*row, "yes" if row[0] in kept else "no") for row in rows))


def inspect_tokenized(out: Path, job: Job, *, signals: Path) -> None:
    """Stage: a unit a line, with `_` between a phrase's words. Words outside the vocabulary are left out."""
    text = Signals(signals)
    fit(job, "writing tokens", 200 * len(text.counts) + 100 * _BLOCK)
    require_disk(out, "writing tokens", text.ids.nbytes)
    spellings = np.array([*(" " + token.replace(" ", "_") for token in text.tokens), "\n"], object)  # END is -1
    with out.open("w", encoding="utf-8", newline="") as file:
        for start in range(0, len(text.ids), _BLOCK):
            block = "".join(spellings[text.ids[start : start + _BLOCK]].tolist()).replace("\n ", "\n")
            file.write(block.removeprefix(" ") if not start or text.ids[start - 1] == END else block)


def inspect_cooccurrence(out: Path, job: Job, *, signals: Path, bands: list[Path], cells: int) -> None:
    """Stage: the largest counts, the largest first. The matrix is symmetric, so each pair stands once."""
    tiles, tokens = Tiles(bands), Signals(signals).tokens
    fit(job, "listing counts", 80 * (int(tiles.counts.sum(axis=1).max()) + cells))
    rows, columns, counts = np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32)
    for stripe in range(tiles.stripes):
        row, column, count = tiles.stripe(stripe)
        new = (row <= column) & (count >= (counts[-1] if len(counts) == cells else 0))
        rows, columns, counts = np.r_[rows, row[new]], np.r_[columns, column[new]], np.r_[counts, count[new]]
        largest = np.lexsort((columns, rows, -counts))[:cells]
        rows, columns, counts = rows[largest], columns[largest], counts[largest]
    pairs = zip(rows.tolist(), columns.tolist(), counts.tolist(), strict=True)
    _write(out, ["token", "context", "count"], ((tokens[row], tokens[column], count) for row, column, count in pairs))


def _write(out: Path, header: list[str], rows: Iterable[Sequence[Any]]) -> None:
    with out.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(csv_cell, row) for row in rows)
