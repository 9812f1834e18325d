"""Part-of-speech tags by a greedy averaged perceptron, equal to NLTK's on the same weights.

Scores are summed as integers, in any order. Where rounding could have changed the winner, they are summed
again as doubles in NLTK's order, so that even ties fall the same way.

The kernel sees no strings. A token is a row of traits: numbers for its word, suffix and initial. The tables turn those
into the _FEATURES rows of weights that apply at a place, and each such row has a column for every tag.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count, repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gramvec.annotation.perceptron import Perceptron, read_perceptron
from gramvec.corpus.stream import read_only
from gramvec.errors import GramvecError
from gramvec.kernels.jit import inline, kernel

NO_TAG = 255
_WIDTH = 48  # the most tags; a constant, so that the sums compile to whole vector operations
_FEATURES = 14
_TAG_BITS = 6  # an integer score carries its tag in its low bits
_LARGEST = 2**20  # rounded weight
_PADDING = ("-START-", "-START2-", "-END-", "-END2-")  # the words around a sentence; the first two are also tags
_WORD_FEATURES = ("i word", "i-1 word", "i-2 word", "i+1 word", "i+2 word")
_SUFFIX_FEATURES = ("i suffix", "i-1 suffix", "i+1 suffix")
_TAG_AND_WORD, _TWO_TAGS = "i-1 tag+i word", "i tag+i-2 tag"
# Columns of a token's traits.
_FIXED_TAG, _SUFFIX, _INITIAL, _WORD, _WORD_SUFFIX = range(5)


class _Tables(NamedTuple):
    """The weights, one row a feature, and where to find each feature's row. Row 0 is for unknown features."""

    rounded: NDArray[np.int32]  # (rows, _WIDTH)
    starts: NDArray[np.int64]  # the exact weights, sparse
    labels: NDArray[np.uint8]
    values: NDArray[np.float64]
    by_word: NDArray[np.int32]  # (words, _WORD_FEATURES)
    by_word_and_tag: NDArray[np.int32]  # (words, tags + 2)
    by_suffix: NDArray[np.int32]  # (suffixes, _SUFFIX_FEATURES)
    by_tags: NDArray[np.int32]  # (tags + 2, tags + 2, 4): the bias, each of the last two tags, and both


class Tagger:
    """Penn Treebank tags for English. `tags` names them; `fixed` holds the words that have only one."""

    def __init__(self, model: Perceptron) -> None:
        self.tags = sorted(model.classes)
        if not 0 < len(self.tags) <= _WIDTH:
            raise GramvecError(f"the tagger has {len(self.tags)} tags; from 1 to {_WIDTH} are supported")
        tag_ids = {tag: number for number, tag in enumerate(self.tags)}
        self.fixed = {word: tag_ids[tag] for word, tag in model.tagdict.items()}
        rows = _rows_by_feature(model)
        history = {**tag_ids, _PADDING[0]: len(tag_ids), _PADDING[1]: len(tag_ids) + 1}
        self._initials = rows["i pref1"]
        self._suffixes = _numbered(*(rows[name] for name in _SUFFIX_FEATURES))
        tags_and_words = [(argument.split(" ", 1), row) for argument, row in rows[_TAG_AND_WORD].items()]
        self._words = _numbered(*(rows[name] for name in _WORD_FEATURES), (word for (_, word), _ in tags_and_words))
        by_word_and_tag = np.zeros((len(self._words) + 1, len(history)), np.int32)
        for (tag, word), row in tags_and_words:
            by_word_and_tag[self._words[word], history[tag]] = row
        bias, last, before_last, both = (rows[name] for name in ("bias", "i-1 tag", "i-2 tag", _TWO_TAGS))
        by_tags = [
            [(bias.get("", 0), last.get(a, 0), before_last.get(b, 0), both.get(f"{a} {b}", 0)) for b in history]
            for a in history
        ]
        self._tables = _Tables(
            *_weights(model, tag_ids),
            _table(self._words, [rows[name] for name in _WORD_FEATURES]),
            by_word_and_tag,
            _table(self._suffixes, [rows[name] for name in _SUFFIX_FEATURES]),
            np.array(by_tags, np.int32),
        )
        self._padding = self._traits(_PADDING, _PADDING)

    @classmethod
    def load(cls, path: Path) -> Self:
        """From NLTK's `averaged_perceptron_tagger_eng` (zip or folder), or textblob-aptagger's pickle."""
        model = read_perceptron(Path(path))
        try:
            return cls(model)
        except KeyError, AttributeError, TypeError, ValueError:
            raise GramvecError(f"{path}: the tagger's weights, words and tags do not belong together") from None

    def tag(self, sentences: list[list[str]]) -> list[list[str]]:
        """The tag of each token of each sentence."""
        numbers: dict[str | None, int] = defaultdict(count().__next__, {None: -1})
        ended = chain.from_iterable([*sentence, None] for sentence in sentences)
        ids = np.fromiter(map(numbers.__getitem__, ended), np.int32)
        tag_ids = self.tag_ids(ids, [token for token in numbers if token is not None])
        names = np.array([*self.tags, ""], object)[np.minimum(tag_ids, len(self.tags))].tolist()
        ends = np.flatnonzero(ids < 0).tolist()
        return [names[end - len(sentence) : end] for sentence, end in zip(sentences, ends, strict=True)]

    def tag_ids(self, ids: NDArray[np.int32], tokens: Sequence[str]) -> NDArray[np.uint8]:
        """Places in `tags` for ids that index `tokens`. A negative id ends a sentence, and gets NO_TAG."""
        return self.tag_traits(ids, self.traits(tokens))

    def traits(self, tokens: Sequence[str]) -> NDArray[np.int32]:
        """All that the tagger needs to know of each token, one row each; worth keeping between calls."""
        return self._traits(tokens, [_normalized(token) for token in tokens])

    def tag_traits(self, ids: NDArray[np.int32], traits: NDArray[np.int32]) -> NDArray[np.uint8]:
        """As `tag_ids`, for ids that index rows of traits. It releases the GIL."""
        if len(ids) and ids.max() >= len(traits):
            raise IndexError(f"id {ids.max()} is past the last of {len(traits)} tokens")
        ids = read_only(np.ascontiguousarray(ids, np.int32))
        tags = np.empty(len(ids), np.uint8)
        feature_rows = np.empty(_FEATURES, np.int32)
        scores, exact_scores = np.empty(_WIDTH, np.int32), np.empty(len(self.tags), np.float64)
        _tag(ids, traits, self._padding, self._tables, tags, feature_rows, scores, exact_scores)
        return tags

    def _traits(self, tokens: Sequence[str], normalized: Sequence[str]) -> NDArray[np.int32]:
        columns = (
            map(self.fixed.get, tokens, repeat(NO_TAG)),
            map(self._suffixes.get, [token[-3:] for token in tokens], repeat(0)),
            map(self._initials.get, [token[:1] for token in tokens], repeat(0)),
            map(self._words.get, normalized, repeat(0)),
            map(self._suffixes.get, [word[-3:] for word in normalized], repeat(0)),
        )
        return np.stack([np.fromiter(column, np.int32, len(tokens)) for column in columns], axis=1)


def _normalized(token: str) -> str:
    """A token as the weights spell it."""
    if "-" in token and token[0] != "-":
        return "!HYPHEN"
    if token[:1].isdigit():
        return "!YEAR" if len(token) == 4 and token.isdigit() else "!DIGITS"
    return token.lower()


def _rows_by_feature(model: Perceptron) -> dict[str, dict[str, int]]:
    """Split keys such as "i-1 word the" into a feature's name and its argument."""
    rows: dict[str, dict[str, int]] = defaultdict(dict)
    for row, key in enumerate(model.weights, 1):
        words = 3 if key.startswith((_TAG_AND_WORD, _TWO_TAGS)) else 2
        parts = key.split(" ", words)
        rows[" ".join(parts[:words])]["".join(parts[words:])] = row
    return rows


def _numbered(*features: Iterable[str]) -> dict[str, int]:
    return dict(zip(dict.fromkeys(chain(*features)), count(1)))


def _table(arguments: dict[str, int], features: list[dict[str, int]]) -> NDArray[np.int32]:
    return np.stack([np.array([0, *map(rows.get, arguments, repeat(0))], np.int32) for rows in features], axis=1)


def _weights(
    model: Perceptron, tag_ids: dict[str, int]
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.uint8], NDArray[np.float64]]:
    by_row = [{}, *model.weights.values()]
    lengths = np.fromiter(map(len, by_row), np.int64)
    labels = np.fromiter(map(tag_ids.__getitem__, chain.from_iterable(by_row)), np.uint8)
    values = np.fromiter(chain.from_iterable(row.values() for row in by_row), np.float64)
    rounded = np.zeros((len(by_row), _WIDTH), np.int32)
    scale = _LARGEST / np.abs(values).max(initial=1)
    rounded[np.repeat(np.arange(len(by_row)), lengths), labels] = np.rint(values * scale)
    rounded[:, len(tag_ids) :] = -2 * _LARGEST  # spare columns never win
    return rounded, np.concatenate([[0], np.cumsum(lengths)]), labels, values


@inline
def _clear_winner(rounded: NDArray[np.int32], rows: NDArray[np.int32], scores: NDArray[np.int32]) -> int:
    """The best tag by rounded weights, or NO_TAG if another is within the error of rounding."""
    a, b, c, d, e = rounded[rows[0]], rounded[rows[1]], rounded[rows[2]], rounded[rows[3]], rounded[rows[4]]
    f, g, h, i, j = rounded[rows[5]], rounded[rows[6]], rounded[rows[7]], rounded[rows[8]], rounded[rows[9]]
    k, m, n, o = rounded[rows[10]], rounded[rows[11]], rounded[rows[12]], rounded[rows[13]]
    best = np.int32(-(2**31))
    for t in range(_WIDTH):
        total = a[t] + b[t] + c[t] + d[t] + e[t] + f[t] + g[t] + h[t] + i[t] + j[t] + k[t] + m[t] + n[t] + o[t]
        score = np.int32((total << _TAG_BITS) + t)
        scores[t] = score
        best = max(best, score)
    floor = np.int32(best - ((_FEATURES + 2) << _TAG_BITS))
    near = np.int32(0)
    for t in range(_WIDTH):
        near = np.int32(near + (scores[t] >= floor))
    return best & (2**_TAG_BITS - 1) if near == 1 else NO_TAG


@inline
def _exact_winner(tables: _Tables, rows: NDArray[np.int32], scores: NDArray[np.float64]) -> int:
    """The best tag; of equals, the last in sorted order."""
    for tag in range(len(scores)):
        scores[tag] = 0.0
    for row in rows:
        for at in range(tables.starts[row], tables.starts[row + 1]):
            scores[tables.labels[at]] += tables.values[at]
    best = 0
    for tag in range(len(scores)):
        if scores[tag] >= scores[best]:
            best = tag
    return best


@kernel
def _tag(
    ids: NDArray[np.int32],
    traits: NDArray[np.int32],
    padding: NDArray[np.int32],
    tables: _Tables,
    tags: NDArray[np.uint8],
    rows: NDArray[np.int32],
    scores: NDArray[np.int32],
    exact_scores: NDArray[np.float64],
) -> None:
    by_word, by_suffix = tables.by_word, tables.by_suffix
    start = len(exact_scores)  # the two tags before a sentence follow the real ones
    last, before_last = start, start + 1
    left, far_left = padding[1], padding[0]
    for at in range(len(ids)):
        if ids[at] < 0:
            tags[at] = NO_TAG
            last, before_last = start, start + 1
            left, far_left = padding[1], padding[0]
            continue
        token = traits[ids[at]]
        tag = token[_FIXED_TAG]
        if tag == NO_TAG:
            right, far_right = padding[2], padding[3]
            if at + 1 < len(ids) and ids[at + 1] >= 0:
                right, far_right = traits[ids[at + 1]], padding[2]
                if at + 2 < len(ids) and ids[at + 2] >= 0:
                    far_right = traits[ids[at + 2]]
            history = tables.by_tags[last, before_last]
            rows[0] = history[0]  # the features stand in NLTK's order
            rows[1] = by_suffix[token[_SUFFIX], 0]
            rows[2] = token[_INITIAL]
            rows[3], rows[4], rows[5] = history[1], history[2], history[3]
            rows[6] = by_word[token[_WORD], 0]
            rows[7] = tables.by_word_and_tag[token[_WORD], last]
            rows[8] = by_word[left[_WORD], 1]
            rows[9] = by_suffix[left[_WORD_SUFFIX], 1]
            rows[10] = by_word[far_left[_WORD], 2]
            rows[11] = by_word[right[_WORD], 3]
            rows[12] = by_suffix[right[_WORD_SUFFIX], 2]
            rows[13] = by_word[far_right[_WORD], 4]
            tag = _clear_winner(tables.rounded, rows, scores)
            if tag == NO_TAG:
                tag = _exact_winner(tables, rows, exact_scores)
        tags[at] = tag
        last, before_last = tag, last
        left, far_left = token, left
