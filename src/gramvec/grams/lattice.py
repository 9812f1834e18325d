"""The grams of a text: at each position, the longest gram of the vocabulary that starts there.

`shorter` leads from a gram to the next shorter one with the same start, so no later stage looks a phrase up.
"""

from pathlib import Path

import numpy as np

from gramvec.corpus.positions import Offsets, count_ids
from gramvec.corpus.stream import END, PUNCTUATION, UNKNOWN, Stream
from gramvec.grams.kept import Kept, spelled
from gramvec.grams.ranking import Candidates, Scores
from gramvec.grams.tokenize import Tokenizer, paper_join_chances
from gramvec.grams.trie import Trie
from gramvec.job import Job
from gramvec.kernels.random import random_key
from gramvec.kernels.threads import in_order
from gramvec.progress import log

_BLOCK = 1 << 20
_JOIN_CHANCE = 0.5  # the other occurrences train the phrase's words


def write_lattice(
    out: Path,
    job: Job,
    text: Stream,
    words: int,
    phrases: Candidates | None = None,
    scores: Scores | None = None,
    kept: Kept = Kept(),  # noqa: B008
    by_counts: bool = True,
) -> Offsets:
    """Write the vocabulary of the commonest `words` and the phrases. `by_counts` joins them as the gram paper does.

    Gives how often each word, then each phrase, is a token.
    """
    if phrases is None or scores is None:
        phrases, scores = Candidates(np.empty((0, 2), np.int64), np.empty(0, np.int64), text.counts), np.empty(0)
    always = list(dict.fromkeys(map(spelled, kept.patterns)))
    spellings = [" ".join([text.tokens[word] for word in gram if word != END]) for gram in phrases.grams.tolist()]
    new = ~np.isin(np.array(spellings, object), always) if always else np.ones(len(spellings), bool)
    phrases, tokens = phrases[new], [*text.tokens[:words], *np.array(spellings, object)[new], *always]
    matches = np.empty((0, 3), np.int64) if kept.matches is None else kept.matches.copy()
    place = {phrase: index for index, phrase in enumerate(always)}
    matches[:, 2] = np.array([place[spelled(pattern)] for pattern in kept.patterns], np.int64)[matches[:, 2]]

    counts = np.r_[text.counts[:words], phrases.counts, np.bincount(matches[:, 2], minlength=len(always))]
    order = np.argsort(-counts, kind="stable")
    rank = np.argsort(order, kind="stable")
    grams = np.full((words + len(phrases), phrases.grams.shape[1]), END)
    grams[:words, 0], grams[words:] = np.arange(words), phrases.grams
    trie = Trie(len(text.counts), grams, rank[: len(grams)], UNKNOWN)
    shorter = np.r_[np.full(words, -1), trie.find(phrases.shortened), np.full(len(always), -1)][order].astype(np.int32)
    lengths = np.r_[np.ones(words), phrases.lengths, [phrase.count(" ") + 1 for phrase in always]][order]
    lengths, counts = lengths.astype(np.int32), counts[order]
    joins = paper_join_chances(counts, lengths, shorter) if by_counts else np.where(shorter < 0, 1, _JOIN_CHANCE)

    lattice = Stream(out)
    out.mkdir(exist_ok=True)
    with lattice.ids_file.open("wb") as file:
        size = len(text.ids)
        blocks = range(0, size, _BLOCK)
        for ids in in_order(lambda at: trie.longest(text.ids, at, min(_BLOCK, size - at)), blocks, job.threads):
            file.write(ids.data)
    matches[:, 2] = rank[len(grams) + matches[:, 2]]
    _join_always(lattice, matches, lengths, shorter, grams.shape[1])

    uses = _count_uses(Tokenizer(lattice.ids, lengths, shorter, joins), len(counts), job.threads)
    facts = {
        "kept": [list(pattern) for pattern in kept.patterns],
        "tokens": int(uses.sum()),
        "text_in_phrases": round(int((uses * lengths)[lengths > 1].sum()) / text.facts["words"], 6),
        "vocabulary_in_phrases": round(float(np.mean(lengths[uses > 0] > 1)), 6),
        "by_length": np.bincount(lengths[uses > 0])[1:].tolist(),
    }
    all_scores = np.r_[np.full(words, np.nan), scores[new], np.full(len(always), np.nan)][order]
    arrays = {"counts": counts, "lengths": lengths, "shorter": shorter, "joins": joins, "uses": uses}
    lattice.describe([tokens[index] for index in order.tolist()], text.facts | facts, scores=all_scores, **arrays)
    log.info("Chose %s words and %s phrases", f"{words:,}", f"{len(counts) - words:,}")
    return np.asarray(uses[rank])


def _join_always(lattice: Stream, matches: Offsets, lengths: np.ndarray, shorter: np.ndarray, longest: int) -> None:
    """Leave each kept phrase as the only gram that covers any of its words."""
    if not len(matches):
        return
    ids, (starts, spans, labels) = np.memmap(lattice.ids_file, np.int32, "r+"), matches.T
    for back in range(1, longest):
        at = starts[starts >= back] - back
        while len(at := at[(ids[at] >= 0) & (lengths[np.maximum(ids[at], 0)] > back)]):
            ids[at] = shorter[ids[at]]
    for inside in range(1, int(spans.max())):
        ids[starts[spans > inside] + inside] = PUNCTUATION
    ids[starts] = labels
    ids.flush()


def _count_uses(tokenizer: Tokenizer, size: int, threads: int) -> Offsets:
    """How often each gram is a token, in one random tokenizing."""
    key = random_key("uses")
    counts = in_order(lambda piece: count_ids(tokenizer.tokens([piece], key), size), tokenizer.pieces(_BLOCK), threads)
    return sum(counts, np.zeros(size, np.int64))
