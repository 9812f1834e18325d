"""Each kernel, without its stage's files: its gain from threads, and its distance from this machine's limits."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.harness import THREADS, scratch, write_rows
from benchmarks.inputs import Inputs
from benchmarks.probes import bytes_a_second, least_seconds, multiply_adds_a_second
from benchmarks.texts import JOB, stream_of
from gramvec.annotation.senses import Disambiguator
from gramvec.annotation.tagger import Tagger
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.read import read_text
from gramvec.corpus.signals import Signals
from gramvec.corpus.stream import END, Stream
from gramvec.grams.candidates import Candidates
from gramvec.grams.count import _count_band, count_floor
from gramvec.grams.lattice import Lattice
from gramvec.grams.tokenize import Tokenizer, pieces_of
from gramvec.job import Job
from gramvec.kernels.lanes import padded
from gramvec.kernels.product import aligned, multiply
from gramvec.kernels.random import random_key
from gramvec.kernels.strips import in_lines
from gramvec.kernels.threads import in_order
from gramvec.pipeline import chain
from gramvec.pipeline.work import Work
from gramvec.settings import Model, Reading
from gramvec.text.intern import Interner
from gramvec.training.glove.cooccurrence import _Counter
from gramvec.training.glove.fit import fit_glove
from gramvec.training.glove.tiles import Tiles
from gramvec.training.word2vec.predict import fit_predictive, keep_chances

MODEL, LINE, STREAM, BY_WORD = Model(window=10), 64, (4096, 256 << 20), True


class Kernel(NamedTuple):
    name: str
    run: Callable[[int], object]  # on so many threads
    unit: str
    units: float
    traffic: float  # the least bytes for a unit that it must fetch from beyond the nearest cache
    pattern: tuple  # the arguments of `bytes_a_second` that imitate it
    multiply_adds: float = 0  # for a unit


def each(work: Callable, items) -> Callable[[int], object]:
    return lambda threads: sum(1 for _ in in_order(work, items, threads))


def lattice_of(inputs: Inputs, work: Work) -> Lattice:
    return Lattice(chain.lattice(work, stream_of(work, inputs.text, MODEL), MODEL))


def on_text(inputs: Inputs, work: Work) -> Iterator[Kernel]:
    text, lattice = Stream(stream_of(work, inputs.text, MODEL)), lattice_of(inputs, work)
    words, pieces, own = text.summary.words, pieces_of(text.ids, 1 << 18), threading.local()
    blocks = list(read_text([inputs.text], Reading()))

    def number(block: bytes) -> None:
        own.table = getattr(own, "table", None) or Interner("words")
        own.table.add(block)

    yield Kernel("Numbering words", each(number, blocks), "word", words, LINE, (LINE, 32 << 20, BY_WORD))
    common = int(np.count_nonzero(text.counts >= count_floor(words)))
    counting = lambda threads: list(_count_band(text, common, np.arange(common), 3, threads))  # noqa: E731
    yield Kernel("Counting grams", counting, "word", words, 12 + 2 * LINE, (LINE, text.ids.nbytes))
    trie = Candidates.read(JOB, chain.gram_counts(work, text.folder, MODEL), 3, text.counts, 20).trie
    finding = each(lambda piece: trie.longest(text.ids, piece[0], piece[1] - piece[0]), pieces)
    yield Kernel("Finding phrases", finding, "word", words, LINE, (LINE, 8 << 20, BY_WORD))
    tokenizer, key = Tokenizer.of(lattice), random_key("limits")
    drawing = each(lambda piece: tokenizer.tokens([(piece[0], lattice.ids[slice(*piece)])], key), pieces)
    yield Kernel("Drawing tokens", drawing, "word", words, 8, STREAM)
    tagger, wordnet = Tagger.load(inputs.sources.path("tagger")), WordNet.load(inputs.sources.path("wordnet"))
    traits = tagger.traits(text.tokens)
    tagging = each(lambda piece: tagger.tag_traits(text.ids[slice(*piece)], traits), pieces)
    yield Kernel(
        "Tagging", tagging, "word", words, 5 * 192, (192, 14 << 20, BY_WORD)
    )  # half the words need ten rare rows
    lesk, ids = (
        Disambiguator(wordnet, "lesk", text.tokens, [(word, "n") for word in text.tokens]),
        np.maximum(text.ids, END),
    )
    choosing = each(lambda piece: lesk.choose(ids[slice(*piece)], ids[slice(*piece)]), pieces)
    yield Kernel("Lesk", choosing, "word", words, 2 * LINE, (LINE, 4 << 20, BY_WORD))


def on_counts(inputs: Inputs, work: Work) -> Iterator[Kernel]:
    signals = Signals(chain.tokenized(work, lattice_of(inputs, work).folder, MODEL))
    tiles = Tiles(chain.cooccurrence(work, signals.folder, MODEL))
    records, stripes = int(tiles.counts.sum()), np.arange(tiles.stripes)

    def count(threads: int) -> None:
        each(_Counter(signals, stripes, 10, threads).count, stripes)(threads)

    traffic = 12 + 2 * LINE + 28 * records / len(signals.ids)
    yield Kernel("Co-occurrence", count, "token", len(signals.ids), traffic, (LINE, signals.ids.nbytes))
    for dim in (100, 300):
        model, row = Model(method="glove", dim=dim, epochs=3, rate=0.1, x_max=10), 4 * padded(dim)
        training = lambda threads, model=model: fit_glove(tiles, model, Job(threads))  # noqa: E731
        pattern = row, 2 * row * tiles.size // tiles.stripes, BY_WORD
        yield Kernel(f"GloVe, {dim}d", training, "record", 3 * records, 2 * row, pattern, 5 * padded(dim))


def on_windows(inputs: Inputs, work: Work) -> Iterator[Kernel]:
    lattice = lattice_of(inputs, work)
    uses = lattice.uses
    examples = float(uses @ keep_chances(uses, 1e-4))
    # Rows that an example reads and writes, and its scores: an input, its targets, and noise that a group shares.
    for method, negatives, rows, scores in (("cbow", 10, 2 + 10 / 32, 11), ("skipgram", 5, 2 + 25 / 32, 8 + 25)):
        for dim in (200, 300) if method == "cbow" else (200,):
            model = Model(method=method, dim=dim, window=8, epochs=1, rate=0.05, negatives=negatives, sample=1e-4)
            training = lambda threads, model=model: fit_predictive(lattice, model, [], Job(threads))  # noqa: E731
            row, name = 2 * in_lines(dim), {"cbow": "CBOW", "skipgram": "Skip-gram"}[method]
            pattern = row, 2 * row * len(uses) // THREADS, BY_WORD
            multiply_adds = 3 * scores * in_lines(dim) / 2  # two of shorts cost as much as one of floats
            yield Kernel(f"{name}, {dim}d", training, "example", examples, rows * row, pattern, multiply_adds)
    left, rights = aligned(900, 200), [aligned(200, 224) for _ in range(1000)]
    multiplying = each(lambda right: multiply(left, right, aligned(900, 224)), rights)
    yield Kernel("Matrix product", multiplying, "candidate", 224 * len(rights), 4 * 1100, STREAM, 900 * 200)


def main() -> None:
    rows, peak = [], multiply_adds_a_second(THREADS)
    print(f"{peak / 1e9:.0f}G multiply-adds and {bytes_a_second(THREADS, *STREAM) / 1e9:.0f} GB of memory a second")
    with scratch() as folder:
        inputs = Inputs("large", folder)
        for group in (on_text, on_counts, on_windows):
            for kernel in group(inputs, Work(folder / "work", JOB)):
                alone, together = (least_seconds(lambda n=n, kernel=kernel: kernel.run(n)) for n in (1, THREADS))
                pace, limit = kernel.units / together, bytes_a_second(THREADS, *kernel.pattern)
                row = {"kernel": kernel.name, "gain": round(alone / together, 2), "ns": round(1e9 / pace, 1)}
                row |= {
                    "unit": kernel.unit,
                    "limit_gb": round(limit / 1e9),
                    "of_traffic": round(pace * kernel.traffic / limit, 2),
                }
                rows.append(row | {"of_multiply_adds": round(pace * kernel.multiply_adds / peak, 2)})
                write_rows("limits", rows, rows[-1:])


if __name__ == "__main__":
    main()
