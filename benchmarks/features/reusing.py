"""What is done with a finished model: guesses, texts' vectors, more training, comparisons and pages."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd
from gensim.models import FastText, Word2Vec
from model2vec import StaticModel

import gramvec
from benchmarks.comparing import peer
from benchmarks.comparing.corpora import GROUPS, corpus_file
from benchmarks.features.training import CBOW, ours
from benchmarks.features.using import for_gensim, freshly, some_lines
from benchmarks.harness import GRAMVEC, THREADS, timed, timed_command
from benchmarks.inputs import Inputs
from benchmarks.interfaces import Peer, Row, by_command, by_python, by_workflow, peer_script
from benchmarks.reuse.unknown import typo

UNKNOWN_WORDS = {"small": 200, "large": 2000}
SLICE = {"small": 3, "large": 10}  # a slow peer gets one text in so many
BUCKETS = 200_000  # a tenth of fastText's default, which would take longer to load than all the rest
COMPARED = {"small": ("sotu", 5), "large": ("un-debates", 2)}  # a corpus, and one speech in so many
AS_GENSIM = {"dim": 100, "epochs": 5}  # its defaults


def _word_counts(model: Path) -> dict[str, int]:
    vectors = gramvec.load(model)
    return {token: int(count) for token, count in zip(vectors, vectors.counts, strict=True) if " " not in token}


def _slice_note(inputs: Inputs) -> str:
    return f"the peer's time is scaled from one text in {SLICE[inputs.size]}"


def guesses(inputs: Inputs) -> Iterator[Row]:
    counts, draw = _word_counts(model := inputs.model), random.Random(1)
    long_words = [word for word in counts if len(word) >= 7]
    typos = (typo(word, draw) for word in draw.choices(long_words, k=2 * UNKNOWN_WORDS[inputs.size]))
    unknown = [word for word in dict.fromkeys(typos) if word not in counts][: UNKNOWN_WORDS[inputs.size]]
    untrained = FastText(vector_size=gramvec.load(model).dim, bucket=BUCKETS, min_count=1)
    untrained.build_vocab_from_freq(counts)
    untrained.wv.save(str(theirs := inputs.folder / "fasttext.kv"), sep_limit=0)

    note = f"the peer looks up {BUCKETS:,} stored vectors of letter runs, here untrained; ours builds an index first"
    command = by_command("neighbors", model, unknown[0], "--guess-unknown")
    one = peer_script("gensim FastText", "neighbors", theirs, unknown[0])
    yield Row("Neighbours of one unknown word", one, command=command, note=note)
    python = freshly(model, lambda vectors: vectors.guesses(unknown))
    many = Peer.of("gensim FastText", by_python(lambda: untrained.wv[unknown]))
    yield Row("Guessing unknown words", many, python, note=f"{len(unknown):,} words; {note}")


def embedding(inputs: Inputs) -> Iterator[Row]:
    model, lines, folder = inputs.model, some_lines(inputs), inputs.folder / "model2vec"
    python = freshly(model, lambda vectors: vectors.to_model2vec(folder))
    yield Row("Exporting for model2vec", python=python, command=by_command("convert", model, folder, "--model2vec"))

    (text := inputs.folder / "lines.txt").write_text("".join(lines), encoding="utf-8")
    python, note = freshly(model, lambda vectors: vectors.embed(lines, threads=THREADS)), f"{len(lines):,} texts"
    mean = peer_script("gensim", "embed", for_gensim(model), text, SLICE[inputs.size])
    yield Row("Embedding", mean, python, note=f"{note}; {_slice_note(inputs)}")
    exported, share = StaticModel.from_pretrained(folder), lines[:: SLICE[inputs.size]]
    encoding = by_python(lambda: exported.encode(share, use_multiprocessing=False)).scaled(len(lines) / len(share))
    note += f"; the peer has our exported folder, and guesses nothing; {_slice_note(inputs)}"
    yield Row("Embedding, beside model2vec", Peer.of("model2vec", encoding), python, note=note)


def continuing(inputs: Inputs) -> Iterator[Row]:
    start = gramvec.load(inputs.model)
    theirs = Word2Vec(
        vector_size=start.dim,
        negative=CBOW["negatives"],
        workers=THREADS,
        **{name: CBOW[name] for name in ("window", "sample", "min_count")},
    )
    theirs.build_vocab_from_freq(_word_counts(inputs.model))
    theirs.wv.vectors[:] = [start.matrix[start.index[word]] for word in theirs.wv.index_to_key]
    theirs.save(str(saved := inputs.folder / "start.w2v"))

    settings = CBOW | {"init": str(inputs.model), "dim": start.dim}
    row = ours(f"--init, CBOW, {CBOW['epochs']} epochs", inputs, inputs.clean, settings)
    files = saved, inputs.clean, inputs.folder / "theirs.bin"
    continued = peer_script("gensim", "continue_training", *files, CBOW["epochs"])
    yield replace(row, peer=continued, note="the peer's epochs are scaled from one")


def comparing(inputs: Inputs) -> Iterator[Row]:
    name, step = COMPARED[inputs.size]
    table, grouping, out = pd.read_csv(corpus_file(name))[::step], GROUPS[name], inputs.folder / "periods"
    table.to_csv(corpus := inputs.folder / "speeches.csv", index=False)
    options = [f"--{setting}={value}" for setting, value in (grouping | AS_GENSIM).items()]
    study = {"corpus": str(corpus), "models": {"m": AS_GENSIM}, "comparisons": {"periods": grouping}}

    few = pd.DataFrame({"text": table["text"].str[:2000][:40], "year": [1, 2] * 20})
    gramvec.compare(few, by="year", **AS_GENSIM)  # so that no timing includes compiling
    is_sliced = inputs.size == "large"  # of a few speeches, scaling would multiply gensim's start-up
    share = table[:: SLICE[inputs.size]] if is_sliced else table
    note = f"{len(table):,} speeches of {name}; only ours gives intervals, tests and a report"
    theirs = timed(lambda: peer.between_periods(peer.lines_by_period(share, grouping["breaks"], inputs.folder)))
    yield Row(
        "Comparing four periods, 100d, 5 epochs",
        Peer.of("gensim, Procrustes", theirs.scaled(table["text"].str.len().sum() / share["text"].str.len().sum())),
        timed(lambda: gramvec.compare(corpus, threads=THREADS, **grouping, **AS_GENSIM).save(out)),
        timed_command(GRAMVEC, "compare", corpus, "-o", out, f"--threads={THREADS}", *options),
        by_workflow(inputs.folder, study, "comparisons/periods/report.html"),
        f"{note}; {_slice_note(inputs)}" if is_sliced else note,
    )


def aligning(inputs: Inputs) -> Iterator[Row]:
    first, second, out = (inputs.folder / f"{name}.safetensors" for name in ("first", "second", "aligned"))
    (vectors := inputs.random_vectors).save(first)
    gramvec.Vectors(vectors.tokens[::-1], vectors.matrix[::-1, ::-1]).save(second)
    yield Row(
        "Aligning two models",
        peer_script("gensim, SciPy", "align", for_gensim(first), for_gensim(second), out.with_suffix(".kv")),
        freshly(second, lambda other: gramvec.align(vectors, other).save(out)),
        by_command("align", first, second, "-o", out),
        note=f"{len(vectors):,} × {vectors.dim}",
    )


def exploring(inputs: Inputs) -> Iterator[Row]:
    yield Row(
        "A page to explore a model", command=by_command("explore", inputs.model, "-o", inputs.folder / "page.html")
    )


FEATURES = [guesses, embedding, continuing, comparing, aligning, exploring]
