"""A model's vocabulary: the commonest words, and the best phrases of them."""

from bisect import bisect
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gramvec.corpus.stream import Stream
from gramvec.errors import GramvecError
from gramvec.grams.kept import Kept, read_entries
from gramvec.grams.lattice import write_lattice
from gramvec.grams.ranking import Candidates, association_floor, best, by_association, by_importance
from gramvec.job import Job
from gramvec.settings import Phrasing


def min_count_of(phrasing: Phrasing, words: int) -> int:
    return phrasing.min_count or (2, 3, 5, 10)[bisect((300_000, 3_000_000, 30_000_000), words)]


def choose_grams(out: Path, job: Job, *, stream: Path, counts: list[Path], phrasing: Phrasing) -> None:
    """Stage: the vocabulary that the settings ask for, and where its grams stand in the text."""
    text = Stream(stream)
    min_count = min_count_of(phrasing, text.facts["words"])
    words = min(int(np.count_nonzero(text.counts >= min_count)), phrasing.max_vocabulary)
    if words < 2:
        raise GramvecError(f"fewer than two words occur {min_count} times; lower min_count or add text")
    kept = Kept.find(phrasing.keep_phrases, text) if phrasing.keep_phrases else Kept()
    if not counts:
        write_lattice(out, job, text, words, kept=kept)
        return

    size = min(phrasing.max_vocabulary, round(words / (1 - phrasing.phrase_share)))
    floor = association_floor(text.facts["words"]) if phrasing.ranking == "association" else 0
    found = Candidates.read(counts, text.counts, max(floor, min_count))
    allowed = np.ones(len(found), bool)
    if phrasing.stop_words:
        stop = {entry[0] for entry in read_entries(phrasing.stop_words, text.facts["normalize"]) if len(entry) == 1}
        allowed &= ~np.array([token in stop for token in text.tokens])[found.ends].any(axis=1)
    if phrasing.ranking == "frequency":
        found = found[allowed & (found.grams.max(axis=1) < words)]
        # The paper's code tokenizes with every gram, and keeps the commonest of the tokens that come out.
        with TemporaryDirectory(dir=out.parent) as trial:
            uses = write_lattice(Path(trial), job, text, words, found, found.importance)
        scores, words = uses[words:].astype(float), _words_among_commonest(uses[:words], uses[words:], size)
        chosen = best(scores, (found.grams.max(axis=1) < words) & (scores > 0), size - words)
    else:
        fewest = min(words, max(2, round(phrasing.max_vocabulary * (1 - phrasing.phrase_share))))
        allowed &= found.grams.max(axis=1) < fewest
        if phrasing.ranking == "importance":
            chosen = by_importance(found, allowed, size - fewest)
        else:
            chosen = by_association(found, allowed, size - fewest, text.ids)
        words = min(words, phrasing.max_vocabulary - len(chosen))
    by_counts = phrasing.ranking != "association"
    scores = found.importance if by_counts else found.association
    write_lattice(out, job, text, words, found[chosen], scores[chosen], kept, by_counts)


def write_grams(
    out: Path, job: Job, *, stream: Path, counts: list[Path], words: int = 0, phrases: int = 0, total: int = 0
) -> None:
    """Stage: a vocabulary of the commonest words and phrases, or of the `total` commonest grams of any length."""
    text = Stream(stream)
    found = Candidates.read(counts, text.counts)
    if total:
        words = _words_among_commonest(text.counts, found.counts, total)
        phrases = total - words
    words = min(words, len(text.counts))
    found = found[found.grams.max(axis=1) < words][:phrases]
    write_lattice(out, job, text, words, found, found.importance)


def _words_among_commonest(word_counts: np.ndarray, phrase_counts: np.ndarray, size: int) -> int:
    order = np.argsort(-np.r_[word_counts, phrase_counts], kind="stable")[:size]
    return int(np.count_nonzero(order < len(word_counts)))
