"""The Deep Averaging Network (Iyyer et al. 2015): a sentence's mean vector, ReLU layers and a softmax.

Activations have a row for each unit and a column for each sentence of a batch. After the units comes a row of
ones, so a layer's bias is one more column of its weights; further rows are zeros that fill the lanes.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import LANES, Floats, fma, load, padded, splat, sqrt, store
from gramvec.kernels.product import TILE, aligned, multiply

Integers = NDArray[np.int64]

BATCH = TILE
_FIRST_SQUARE = 1e-3  # AdaGrad's sums start here, so that a rare word's small gradient takes no full step


class Sentences(NamedTuple):
    ids: Integers  # rows of the embedding, sentence after sentence
    bounds: Integers  # sentence i is ids[bounds[i] : bounds[i + 1]]
    labels: Integers

    def batch(self, start: int) -> Sentences:
        bounds = self.bounds[start : start + BATCH + 1]
        return Sentences(self.ids[bounds[0] : bounds[-1]], bounds - bounds[0], self.labels[start : start + BATCH])


class Parameter:
    """A matrix that AdaGrad trains. Row i of `gradient` belongs to row `rows[i]` of `values`."""

    def __init__(self, start: NDArray[np.floating], width: int) -> None:
        self.values, self._squares = aligned(len(start), width), aligned(len(start), width)
        self.values[:, : start.shape[1]], self._squares[:] = start, _FIRST_SQUARE
        self.rows, self.gradient = np.arange(len(start)), aligned(len(start), width)

    def step(self, rate: float) -> None:
        _adagrad(self.values, self._squares, self.rows, self.gradient, rate)


class Network:
    def __init__(self, embedding: Floats, hidden: Sequence[int], classes: int, random: np.random.Generator) -> None:
        self._sizes = [embedding.shape[1], *hidden, classes]
        widths = [max(TILE, padded(size + 1)) for size in self._sizes]
        self.embedding = Parameter(embedding, widths[0])
        self.layers = [
            Parameter((2 * random.random((outputs, inputs)) - 1) * math.sqrt(6 / (inputs + outputs)), width)
            for (inputs, outputs), width in zip(pairwise(self._sizes), widths, strict=False)
        ]
        self._active = [aligned(width, BATCH) for width in widths]
        self._slopes = [aligned(width, BATCH) for width in widths]
        self._by_sentence = [aligned(BATCH, width) for width in widths]

    def logits(self, batch: Sentences) -> Floats:
        """A row for each class and a column for each sentence; the next call overwrites it."""
        _average(self.embedding.values, batch.ids, batch.bounds, self._by_sentence[0])
        self._active[0][:] = self._by_sentence[0].T
        for at, layer in enumerate(self.layers):
            if at:
                np.maximum(self._active[at], 0, out=self._active[at])
            self._active[at][self._sizes[at]] = 1
            multiply(layer.values, self._active[at], self._active[at + 1][: self._sizes[at + 1]])
        return self._active[-1][: self._sizes[-1], : len(batch.labels)]

    def find_gradients(self, batch: Sentences) -> None:
        """Set each parameter's gradient of the batch's summed cross-entropy."""
        self.logits(batch)
        _softmax_slopes(self._active[-1][: self._sizes[-1]], batch.labels, self._slopes[-1])
        for at, layer in reversed(list(enumerate(self.layers))):
            above, size = self._slopes[at + 1][: self._sizes[at + 1]], self._sizes[at]
            self._by_sentence[at][:] = self._active[at].T
            multiply(above, self._by_sentence[at], layer.gradient)
            slopes = multiply(layer.values.T, above, self._slopes[at])
            slopes[size:] = 0
            if at:
                slopes *= self._active[at] > 0
        self._by_sentence[0][:] = self._slopes[0].T
        self.embedding.rows, places = np.unique(batch.ids, return_inverse=True)
        self.embedding.gradient[: len(self.embedding.rows)] = 0
        _share_out(self._by_sentence[0], places, batch.bounds, self.embedding.gradient)

    def accuracy(self, sentences: Sentences) -> float:
        """In percent."""
        batches = map(sentences.batch, range(0, len(sentences.labels), BATCH))
        right = sum(int((self.logits(batch).argmax(axis=0) == batch.labels).sum()) for batch in batches)
        return 100 * right / len(sentences.labels)


@kernel
def _average(embedding: Floats, ids: Integers, bounds: Integers, means: Floats) -> None:
    """A sentence without tokens gets zeros."""
    width = embedding.shape[1]
    for sentence in range(len(bounds) - 1):
        first, end = bounds[sentence], bounds[sentence + 1]
        for column in range(0, width, LANES):
            summed = splat(0.0)
            for at in range(first, end):
                summed += load(embedding, ids[at] * width + column)
            store(means, sentence * width + column, summed / max(end - first, 1))


@kernel
def _share_out(slopes: Floats, places: Integers, bounds: Integers, gradient: Floats) -> None:
    """The reverse of `_average`."""
    width = gradient.shape[1]
    for sentence in range(len(bounds) - 1):
        first, end = bounds[sentence], bounds[sentence + 1]
        for at in range(first, end):
            for column in range(0, width, LANES):
                slope = load(slopes, sentence * width + column)
                offset = places[at] * width + column
                store(gradient, offset, fma(slope, 1 / (end - first), load(gradient, offset)))


@kernel
def _softmax_slopes(logits: Floats, labels: Integers, slopes: Floats) -> None:
    """Probabilities less the truth. Columns past the last sentence get zeros."""
    classes = len(logits)
    for column in range(BATCH):
        largest = logits[0, column]
        summed = 0.0
        for row in range(classes):
            largest = max(largest, logits[row, column])
        for row in range(classes):
            power = 1 + max(logits[row, column] - largest, -30.0) / 2**26  # exp, as libm's varies by processor
            for _ in range(26):
                power *= power
            slopes[row, column] = power
            summed += power
        for row in range(classes):
            is_sentence = column < len(labels)
            slopes[row, column] = slopes[row, column] / summed - (row == labels[column]) if is_sentence else 0


@kernel
def _adagrad(values: Floats, squares: Floats, rows: Integers, gradient: Floats, rate: float) -> None:
    width = values.shape[1]
    for at in range(len(rows)):
        for column in range(0, width, LANES):
            slope = load(gradient, at * width + column)
            offset = rows[at] * width + column
            square = fma(slope, slope, load(squares, offset))
            store(squares, offset, square)
            store(values, offset, fma(slope / sqrt(square), -rate, load(values, offset)))
