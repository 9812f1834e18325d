"""Scoring, querying and converting finished vectors."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import gramvec
from benchmarks.harness import THREADS, Timing, data_folder, quickest, timed
from benchmarks.inputs import Inputs
from benchmarks.interfaces import Row, by_command, by_python, by_workflow, peer_script
from gramvec.evaluation.analogy import analogies
from gramvec.evaluation.similarity import similarity

RESTRICT, QUERIES, TEXT_LINES = 30_000, 200, 100_000


def for_gensim(model: Path) -> Path:
    gramvec.load(model).to_gensim().save(str(path := model.with_suffix(".kv")))
    return path


def freshly(model: Path, use) -> Timing:
    """With the vectors in hand, but nothing that an earlier timing has cached."""

    def measure() -> Timing:
        vectors = gramvec.load(model)
        return timed(lambda: use(vectors))

    return quickest(measure)


def scoring(inputs: Inputs) -> Iterator[Row]:
    sets = {path.stem: path for path in sorted(data_folder().glob("eval/similarity/EN-*.txt"))}
    questions = data_folder() / "eval/analogy/questions-words.txt"
    options = [f"--analogy={questions}", f"--restrict={RESTRICT}", *(f"--similarity={path}" for path in sets.values())]
    study = {"corpus": str(inputs.text), "models": {"m": {"epochs": 2}}}
    yield Row(
        "Twelve similarity sets and Google's analogies",
        peer_script("gensim", "evaluate", for_gensim(inputs.model), questions, RESTRICT, *sets.values()),
        freshly(inputs.model, lambda it: (similarity(it, sets), analogies(it, {"g": questions}, RESTRICT, THREADS))),
        by_command("evaluate", inputs.model, *options),
        by_workflow(inputs.folder, study, "tables/scores.md", given="vectors/m.safetensors"),
        "ours with intervals",
    )


def queries(inputs: Inputs) -> Iterator[Row]:
    model, theirs = inputs.model, for_gensim(inputs.model)
    tokens = [token for token in gramvec.load(model).tokens[100:] if token.isalpha()][:QUERIES]
    command = by_command("neighbors", model, tokens[0])
    yield Row("Neighbours of one word", peer_script("gensim", "neighbors", theirs, tokens[0]), command=command)
    python = freshly(model, lambda vectors: list(map(vectors.neighbors, tokens)))
    yield Row(f"Neighbours of {QUERIES} words", peer_script("gensim", "neighbors", theirs, *tokens), python)
    command = by_command("analogy", model, *tokens[:3])
    yield Row("One analogy", peer_script("gensim", "analogy", theirs, *tokens[:3]), command=command)
    yield Row("A plot", command=by_command("plot", model, *tokens[:5], "-o", inputs.folder / "plot.png"))
    python = freshly(model, lambda vectors: gramvec.guess_unknown(vectors, ["squishing"]))
    command = by_command("neighbors", model, "squishing", "--guess-with-wordnet")
    yield Row("Guessing an unknown word from WordNet", python=python, command=command)


def some_lines(inputs: Inputs) -> list[str]:
    with inputs.text.open(encoding="utf-8") as file:
        return list(islice(filter(str.strip, file), TEXT_LINES))


def texts(inputs: Inputs) -> Iterator[Row]:
    lines = some_lines(inputs)
    (text := inputs.folder / "lines.txt").write_text("".join(lines), encoding="utf-8")
    model, theirs, note = inputs.model, for_gensim(inputs.model), f"{len(lines):,} texts"
    peer = peer_script("gensim", "split", theirs, text, inputs.folder / "split.txt")
    python = freshly(model, lambda vectors: [" ".join(vectors.tokenize(line)) for line in lines])
    yield Row("Tokenizing", peer, python, by_command("tokenize", model, stdin=text), note=note)


def files(inputs: Inputs) -> Iterator[Row]:
    inputs.random_vectors.save(model := inputs.folder / "random.safetensors")
    theirs, back = for_gensim(model), inputs.folder / "back.safetensors"
    for out in (inputs.folder / "out.vec", inputs.folder / "out.bin"):
        peer = peer_script("gensim", "export", theirs, out)
        python = freshly(model, lambda vectors, out=out: vectors.save(out))
        yield Row(f"Writing {out.suffix}", peer, python, by_command("convert", model, out))
        peer = peer_script("gensim", "load", out, back.with_suffix(".kv"))
        python = by_python(lambda out=out: gramvec.load(out).save(back))
        yield Row(f"Reading {out.suffix}, to the native format", peer, python, by_command("convert", out, back))


FEATURES = [scoring, queries, texts, files]
