"""Numbering a choice of words and phrases, and writing the text's lattice in those numbers."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, PUNCTUATION, UNKNOWN, Ids, Stream, read_only
from gramvec.grams.candidates import Candidates, Scores
from gramvec.grams.kept import Kept, spelled
from gramvec.grams.lattice import Lattice
from gramvec.grams.tokenize import Piece, Tokenizer, paper_join_chances, pieces_of
from gramvec.grams.trie import Trie
from gramvec.grams.twins import pooled, stand_ins
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.random import random_key
from gramvec.kernels.threads import in_order
from gramvec.progress import log
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Phrasing

_BLOCK = 1 << 20
_JOIN_CHANCE = 0.5  # the other occurrences train the phrase's words


class Choice(NamedTuple):
    words: int  # the commonest so many
    phrases: Candidates
    scores: Scores
    joining: Phrasing | None = None  # its weights join phrases as the gram paper does; without it, half are joined


@kernel
def _count_uses(tokens: Ids, uses: Offsets, alone: Offsets) -> None:
    """Punctuation and unknown words are passed over."""
    in_unit, last = 0, np.uint32(0)
    for token in tokens:
        if token >= 0:
            in_unit, last = in_unit + 1, np.uint32(token)
            uses[last] += 1
        elif token == END:
            alone[last] += in_unit == 1
            in_unit = 0


class _Vocabulary:
    """Words, phrases, then those that are always joined. Its arrays are in `order`, which is commonest first."""

    def __init__(self, text: Stream, choice: Choice, always_counts: Offsets, always_lengths: list[int]) -> None:
        words, phrases = choice.words, choice.phrases
        counts = np.r_[text.counts[:words], phrases.counts, always_counts]
        self.order = np.argsort(-counts, kind="stable")
        self.rank, self.counts = np.argsort(self.order, kind="stable"), counts[self.order]
        grams = np.full((words + len(phrases), phrases.grams.shape[1]), END)
        grams[:words, 0], grams[words:] = np.arange(words), phrases.grams
        self.trie = Trie(len(text.counts), grams, self.rank[: len(grams)], UNKNOWN)
        shorter = np.r_[np.full(words, -1), self.trie.find(phrases.shortened), np.full(len(always_lengths), -1)]
        self.shorter = shorter[self.order].astype(np.int32)
        self.lengths = np.r_[np.ones(words), phrases.lengths, always_lengths][self.order].astype(np.int32)
        self.joins: NDArray[np.float64] = np.where(self.shorter < 0, 1, _JOIN_CHANCE)
        if paper := choice.joining:
            self.joins = paper_join_chances(self.counts, self.lengths, self.shorter, paper.join_weight, paper.join_step)

    def uses(self, text: Stream, grams_of: Callable[[Piece], Ids], threads: int) -> Offsets:
        """Two rows: how often each gram is a token in one random tokenizing, and how often it is alone in its unit."""
        tokenizer, key = Tokenizer(self.lengths, self.shorter, self.joins), random_key("uses")
        pieces, size = pieces_of(text.ids, _BLOCK), len(self.counts)
        has_phrases = self.lengths.max() > 1  # words alone are their own tokens

        def count(thread: int) -> Offsets:
            counts = np.zeros((2, size), np.int64)
            for piece in pieces[thread::threads]:
                grams = grams_of(piece)
                _count_uses(read_only(tokenizer.tokens([(piece[0], grams)], key) if has_phrases else grams), *counts)
            return counts

        return sum(in_order(count, range(threads), threads), np.zeros((2, size), np.int64))

    def grams_of(self, text: Stream, piece: Piece) -> Ids:
        return self.trie.longest(text.ids, piece[0], piece[1] - piece[0])


def room_for_lattice(out: Path, job: Job, text: Stream, size: int) -> int:
    """The threads that fit beside a vocabulary of `size` grams."""
    work = f"choosing {size:,} words and phrases"
    require_disk(out, work, text.ids.nbytes)
    a_thread = 32 * size + min(12 * MIB, 3 * text.ids.nbytes)
    return fit(job, work, 600 * size + 3 * text.counts.nbytes, a_thread, "lower max_vocabulary").threads


def trial_uses(text: Stream, choice: Choice, threads: int) -> Offsets:
    """How often each word, then each phrase, would be a token."""
    vocabulary = _Vocabulary(text, choice, np.empty(0, np.int64), [])
    uses, _ = vocabulary.uses(text, lambda piece: vocabulary.grams_of(text, piece), threads)
    return np.asarray(uses[vocabulary.rank])


def write_lattice(out: Path, threads: int, text: Stream, choice: Choice, kept: Kept | None = None) -> None:
    kept = kept or Kept([], np.empty((0, 3), np.int64))
    places = {phrase: place for place, phrase in enumerate(dict.fromkeys(map(spelled, kept.patterns)))}
    words = text.commonest(choice.words)
    phrases = [" ".join([words[word] for word in gram if word != END]) for gram in choice.phrases.grams.tolist()]
    new = np.array([phrase not in places for phrase in phrases], bool)
    choice = choice._replace(phrases=choice.phrases[new], scores=choice.scores[new])
    tokens = [*words, *(phrase for phrase in phrases if phrase not in places), *places]
    labels = np.array([places[spelled(pattern)] for pattern in kept.patterns], np.int64)[kept.matches[:, 2]]
    always_lengths = [phrase.count(" ") + 1 for phrase in places]
    vocabulary = _Vocabulary(text, choice, np.bincount(labels, minlength=len(places)), always_lengths)

    lattice = Lattice(out)
    out.mkdir()
    with lattice.ids_file.open("wb") as file:
        for ids in in_order(lambda piece: vocabulary.grams_of(text, piece), pieces_of(text.ids, _BLOCK), threads):
            file.write(ids.data)
    if places:
        labels = vocabulary.rank[len(tokens) - len(places) + labels]
        _join_always(lattice, kept.matches[:, 0], kept.matches[:, 1], labels, vocabulary, choice.phrases.grams.shape[1])

    uses, alone = vocabulary.uses(text, lambda piece: lattice.ids[slice(*piece)], threads)
    lengths = vocabulary.lengths
    ordered = [tokens[place] for place in vocabulary.order.tolist()]
    arrays = {name: getattr(vocabulary, name) for name in ("counts", "lengths", "shorter", "joins")}
    if (stand_in := stand_ins(ordered, lengths, text.summary.normalize)) is not None:
        uses, alone = pooled(uses, stand_in), pooled(alone, stand_in)
        arrays |= {"stand_ins": stand_in, "counts": pooled(vocabulary.counts, stand_in)[stand_in]}
    statistics = {
        "kept": [list(pattern) for pattern in kept.patterns],
        "tokens": int(uses.sum()),
        "text_in_phrases": round(int((uses * lengths)[lengths > 1].sum()) / text.summary.words, 6),
        "vocabulary_in_phrases": round(float(np.mean(lengths[uses > 0] > 1)), 6),
        "by_length": np.bincount(lengths[uses > 0])[1:].tolist(),
    }
    scores = np.r_[np.full(len(words), np.nan), choice.scores, np.full(len(places), np.nan)][vocabulary.order]
    lattice.write_vocabulary(ordered, text.summary, scores=scores, uses=uses, accompanied=uses > alone, **arrays)
    lattice.write_phrase_statistics(statistics)
    log.info("Chose %s words and %s phrases", f"{len(words):,}", f"{len(tokens) - len(words):,}")


def _join_always(
    lattice: Lattice, starts: Offsets, spans: Offsets, labels: Offsets, vocabulary: _Vocabulary, longest: int
) -> None:
    """Leave each kept phrase as the only gram that covers any of its words."""
    ids = np.memmap(lattice.ids_file, np.int32, "r+")
    for back in range(1, longest):
        at = starts[starts >= back] - back
        while len(at := at[(ids[at] >= 0) & (vocabulary.lengths[np.maximum(ids[at], 0)] > back)]):
            ids[at] = vocabulary.shorter[ids[at]]
    ids[starts] = labels
    for inside in range(1, int(spans.max())):
        starts, spans = starts[spans > inside], spans[spans > inside]
        ids[starts + inside] = PUNCTUATION
    ids.flush()
