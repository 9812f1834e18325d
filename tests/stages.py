"""Small corpora, and the training stages called one at a time."""

import itertools
from unittest import mock

import numpy as np

from gramvec.corpus.encode import encode_part
from gramvec.corpus.gather import gather_stream
from gramvec.corpus.positions import runs
from gramvec.corpus.signals import Signals
from gramvec.corpus.stream import END, Stream
from gramvec.grams.choose import choose_grams
from gramvec.grams.count import count_grams
from gramvec.grams.lattice import Lattice
from gramvec.grams.tokenize import tokenize
from gramvec.job import Job
from gramvec.settings import Phrasing, Reading
from gramvec.training.glove.cooccurrence import count_cooccurrence
from gramvec.training.glove.tiles import Tiles

JOB = Job(threads=2)
_numbers = itertools.count()


def name(number):
    return "w" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def topical_text(lines=1500, words=400, topics=8, length=14, seed=0):
    """Each line keeps to one topic: word n belongs to topic n % topics."""
    rng, ranks = np.random.default_rng(seed), np.arange(1, words // topics + 1)
    drawn = rng.choice(len(ranks), (lines, length), p=1 / ranks / (1 / ranks).sum()) * topics
    return "".join(" ".join(map(name, line + rng.integers(topics))) + "\n" for line in drawn)


def topic_purity(tokens, matrix, topics=8, words=160):
    """The share of common words whose nearest neighbour is of their own topic."""
    rows = matrix[[tokens.index(name(number)) for number in range(words)]]
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return np.mean(np.argmax(unit @ unit.T - 2 * np.eye(words), axis=1) % topics == np.arange(words) % topics)


def stage(function, folder, job=JOB, **arguments):
    out = folder / f"{function.__name__}-{next(_numbers)}"
    function(out, job, **arguments)
    return out


def in_small_runs(module, limit):
    """As if memory held only this much of a stage's index."""
    return mock.patch(f"{module}.runs", lambda sizes, _: runs(sizes, limit))


def stream_of(folder, *texts, normalize="words", max_tokens=None):
    parts = []
    for text in texts:
        (file := folder / f"{next(_numbers)}.txt").write_text(text, encoding="utf-8")
        parts.append(stage(encode_part, folder, files=[file], reading=Reading(unit="line"), normalize=normalize))
    return Stream(stage(gather_stream, folder, parts=parts, normalize=normalize, max_tokens=max_tokens))


def lattice_of(folder, text, shards=1, job=JOB, **settings):
    stream, phrasing = stream_of(folder, text).folder, Phrasing(**{"min_count": 1, **settings})
    counts = [
        stage(count_grams, folder, job, stream=stream, longest=phrasing.phrase_length, shard=shard, shards=shards)
        for shard in range(shards if phrasing.phrases else 0)
    ]
    return Lattice(stage(choose_grams, folder, job, stream=stream, counts=counts, phrasing=phrasing))


def tokens_of(folder, text, seed=1, **settings):
    return Signals(stage(tokenize, folder, grams=lattice_of(folder, text, **settings).folder, seed=seed))


def tiles_of(folder, signals, window, bands=1, job=JOB):
    arguments = {"signals": signals.folder, "window": window, "bands": bands}
    return Tiles([stage(count_cooccurrence, folder, job, band=band, **arguments) for band in range(bands)])


def spelled(stream):
    """Each unit as a list of tokens, with "" for punctuation."""
    groups = itertools.groupby(stream.ids.tolist(), lambda token: token == END)
    return [[stream.tokens[token] if token >= 0 else "" for token in group] for ended, group in groups if not ended]


def files_of(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}
