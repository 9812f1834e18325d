"""A model's vocabulary: the commonest words, and the best phrases of them."""

from bisect import bisect
from dataclasses import replace
from pathlib import Path

import numpy as np

from gramvec.corpus.stream import Stream
from gramvec.errors import GramvecError
from gramvec.grams.candidates import Candidates
from gramvec.grams.kept import Kept, read_entries
from gramvec.grams.ranking import RANKINGS, Field, words_among_commonest
from gramvec.grams.termhood import association_floor
from gramvec.grams.vocabulary import Choice, room_for_lattice, write_lattice
from gramvec.job import Job
from gramvec.settings import Phrasing


def min_count_of(phrasing: Phrasing, words: int) -> int:
    return phrasing.min_count or (2, 3, 5, 10)[bisect((300_000, 3_000_000, 30_000_000), words)]


def choose_grams(out: Path, job: Job, *, stream: Path, counts: list[Path], phrasing: Phrasing) -> None:
    """Stage: the vocabulary that the settings ask for, and where its grams stand in the text."""
    text, most, share = Stream(stream), phrasing.max_vocabulary, phrasing.phrase_share
    min_count = min_count_of(phrasing, text.summary.words)
    words = min(int(np.count_nonzero(text.counts >= min_count)), most)
    if words < 2:
        raise GramvecError(f"fewer than two words occur {min_count} times; lower min_count or add text")
    size = min(most, round(words / (1 - share))) if counts else words
    threads = room_for_lattice(out, job, text, size)
    floor = max(min_count, association_floor(text.summary.words) if phrasing.ranking == "association" else 0)
    found = Candidates.read(job, counts, phrasing.phrase_length, text.counts, floor)
    choice = Choice(words, found, np.empty(0))
    if counts:
        sure_words = min(words, max(2, round(most * (1 - share))))
        field = Field(
            text,
            found,
            _without_stop_words(found, text, phrasing),
            words,
            sure_words,
            size,
            most,
            replace(job, threads=threads),
            phrasing,
        )
        choice = RANKINGS[phrasing.ranking](field)
    write_lattice(out, threads, text, choice, Kept.find(phrasing.keep_phrases, text) if phrasing.keep_phrases else None)


def _without_stop_words(found: Candidates, text: Stream, phrasing: Phrasing) -> np.ndarray:
    entries = read_entries(phrasing.stop_words, text.summary.normalize) if phrasing.stop_words else []
    stop = text.ids_of({entry[0] for entry in entries if len(entry) == 1})
    return np.asarray(~np.isin(found.ends, list(stop.values())).any(axis=1))


def commonest_grams(
    out: Path,
    job: Job,
    *,
    stream: Path,
    counts: list[Path],
    longest: int,
    words: int = 0,
    phrases: int = 0,
    total: int = 0,
) -> None:
    """Stage: a vocabulary of the commonest words and phrases, or of the `total` commonest grams of any length."""
    text = Stream(stream)
    threads = room_for_lattice(out, job, text, min(total or words + phrases, len(text.ids)))
    found = Candidates.read(job, counts, longest, text.counts)
    if total:
        words = words_among_commonest(text.counts, found.counts, total)
        phrases = total - words
    words = min(words, len(text.counts))
    found = found[found.grams.max(axis=1) < words][:phrases]
    write_lattice(out, threads, text, Choice(words, found, found.importance, Phrasing()))
