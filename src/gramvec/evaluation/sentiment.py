"""The gram paper's sentiment task: how well a Deep Averaging Network does from given vectors, or from random ones."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from gramvec.errors import GramvecError
from gramvec.evaluation.lookup import find_row, is_cased
from gramvec.evaluation.network import BATCH, Integers, Network, Sentences
from gramvec.evaluation.reviews import Reviews, read_reviews
from gramvec.evaluation.table import write_scores
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.threads import in_order
from gramvec.room import MIB, fit
from gramvec.text.normalize import words
from gramvec.vectors.formats import load_within
from gramvec.vectors.vectors import Vectors

Tokenizer = Callable[[str, int], list[str]]  # from a text and a seed

_CLITIC = re.compile(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Recipe:
    """The shape and the dropout are Iyyer et al.'s; the rates and scales were chosen on the dev split."""

    hidden: tuple[int, ...] = (300, 300, 300)
    word_dropout: float = 0.3
    layer_rate: float = 0.002
    embedding_rate: float = 0.02
    given_scale: float = 0.4  # root mean square of given vectors' numbers, since models differ in scale
    random_scale: float = 0.02
    most_epochs: int = 20
    patience: int = 4  # epochs without a better dev score


class Run(NamedTuple):
    seed: int
    classes: int
    train: int
    test: int
    dim: int
    coverage: float  # percent of the training tokens that have a given vector
    epoch: int  # the best on the dev split
    dev: float
    accuracy: float


def score_sentiment(
    out: Path,
    job: Job,
    *,
    sentences: Path,
    vectors: Path | None = None,
    grams: Path | None = None,
    dim: int = 300,
    seeds: Sequence[int] = (1,),
) -> None:
    """A row for each seed. Without `vectors`, random ones of `dim` numbers; with `grams`, gram tokenization."""
    reviews, model = read_reviews(sentences), None if vectors is None else load_within(job, vectors)
    tokenize = word_tokenizer(model) if grams is None else gram_tokenizer(grams)
    a_run = 40 * MIB + 400_000 * (dim if model is None else model.dim)  # four numbers for each of 25,000 tokens
    threads = fit(job, "the sentiment task", 300 * len(model or ()), a_run).threads
    runs = in_order(lambda seed: run(reviews, tokenize, model, dim, seed), seeds, threads)
    write_scores(pd.DataFrame(list(runs), columns=list(Run._fields)), out)


def word_tokenizer(vectors: Vectors | None) -> Tokenizer:
    """Words as our model normalises them; for other vectors, the treebank's tokens, which GloVe shares."""
    if vectors is None or vectors.normalization is None or is_cased(vectors):
        return lambda text, seed: [token for token in text.lower().split(" ") if token]
    mode = vectors.normalization
    return lambda text, seed: words(_as_written(text), mode)


def gram_tokenizer(grams: Path) -> Tokenizer:
    from gramvec.grams.tokenize import RandomTokenizer

    tokenizer = RandomTokenizer(grams)
    return lambda text, seed: tokenizer.split(_as_written(text), seed)


def _as_written(text: str) -> str:
    """Rejoin "do n't", so that it is split as in the corpus."""
    return _CLITIC.sub("", text)


def run(
    reviews: Reviews, tokenize: Tokenizer, vectors: Vectors | None, dim: int, seed: int, recipe: Recipe = Recipe()
) -> Run:
    """Train until the dev score stops rising, then score the best epoch's network on the test split."""
    random = np.random.default_rng(seed)
    splits = [reviews.train, reviews.dev, reviews.test]
    texts = [[tokenize(text, int(random.integers(2**62))) for text, _ in split] for split in splits]
    seen = dict.fromkeys(chain.from_iterable(texts[0]))
    if not seen:
        raise GramvecError("the training sentences have no words")
    given = _given_rows(vectors, list(chain.from_iterable(texts)))
    # A token that is neither trained nor given would add only noise.
    index = {token: row for row, token in enumerate(seen | given)}
    train, dev, test = (
        _encode(tokens, [review.label for review in split], index) for tokens, split in zip(texts, splits, strict=True)
    )
    dim = dim if vectors is None else vectors.dim
    embedding = (2 * random.random((len(index), dim), np.float32) - 1) * (math.sqrt(3) * recipe.random_scale)
    given_ids = [index[token] for token in given]
    if vectors is not None and given:
        embedding[given_ids] = _scaled(vectors.matrix[list(given.values())], recipe.given_scale)
    network = Network(embedding, recipe.hidden, reviews.classes, random)
    epoch, dev_accuracy = train_network(network, train, dev, recipe, random)
    coverage = 100 * float(np.isin(train.ids, given_ids).mean())
    sizes = len(reviews.train), len(reviews.test)
    return Run(seed, reviews.classes, *sizes, dim, coverage, epoch, dev_accuracy, network.accuracy(test))


def _given_rows(vectors: Vectors | None, texts: list[list[str]]) -> dict[str, int]:
    if vectors is None:
        return {}
    find = (lambda token: find_row(vectors, token)) if is_cased(vectors) else vectors.index.get
    return {token: row for token in dict.fromkeys(chain.from_iterable(texts)) if (row := find(token)) is not None}


def _scaled(rows: Floats, scale: float) -> Floats:
    size = math.sqrt(np.square(rows, dtype=np.float64).mean())
    if not math.isfinite(size):
        raise GramvecError("the vectors hold numbers that are not finite")
    return rows * np.float32(scale / (size or 1))


def _encode(texts: list[list[str]], labels: list[int], index: dict[str, int]) -> Sentences:
    rows = [[index[token] for token in tokens if token in index] for tokens in texts]
    ids = np.fromiter(chain.from_iterable(rows), np.int64)
    return Sentences(ids, _bounds(np.array([len(some) for some in rows])), np.array(labels, np.int64))


def _bounds(lengths: Integers) -> Integers:
    return np.concatenate([[0], lengths.cumsum()])


def train_network(
    network: Network, train: Sentences, dev: Sentences, recipe: Recipe, random: np.random.Generator
) -> tuple[int, float]:
    """Leave the network as it was after its best epoch; return that epoch and its dev accuracy."""
    rates = {network.embedding: recipe.embedding_rate} | dict.fromkeys(network.layers, recipe.layer_rate)
    best, best_epoch, best_accuracy = {}, 0, -1.0
    for epoch in range(1, recipe.most_epochs + 1):
        sentences = _shuffled(drop_words(train, recipe.word_dropout, random), random)
        for start in range(0, len(sentences.labels), BATCH):
            network.find_gradients(sentences.batch(start))
            for parameter, rate in rates.items():
                parameter.step(rate)
        if (accuracy := network.accuracy(dev)) > best_accuracy:
            best = {parameter: parameter.values.copy() for parameter in rates}
            best_epoch, best_accuracy = epoch, accuracy
        elif epoch - best_epoch >= recipe.patience:
            break
    for parameter, values in best.items():
        parameter.values[:] = values
    return best_epoch, best_accuracy


def drop_words(sentences: Sentences, share: float, random: np.random.Generator) -> Sentences:
    """Each token goes with probability `share`, but a sentence that would lose all keeps all."""
    count = len(sentences.labels)
    owners = np.repeat(np.arange(count), np.diff(sentences.bounds))
    kept = random.random(len(owners)) >= share
    kept |= (np.bincount(owners[kept], minlength=count) == 0)[owners]
    return Sentences(sentences.ids[kept], _bounds(np.bincount(owners[kept], minlength=count)), sentences.labels)


def _shuffled(sentences: Sentences, random: np.random.Generator) -> Sentences:
    order = random.permutation(len(sentences.labels))
    lengths = np.diff(sentences.bounds)[order]
    bounds = _bounds(lengths)
    places = np.arange(bounds[-1]) + np.repeat(sentences.bounds[order] - bounds[:-1], lengths)
    return Sentences(sentences.ids[places], bounds, sentences.labels[order])
