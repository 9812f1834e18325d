"""From text to saved vectors."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import gramvec
from benchmarks.glove_c import GloveC
from benchmarks.harness import GRAMVEC, THREADS, Timing, quickest, scratch, timed, timed_command
from benchmarks.inputs import Inputs
from benchmarks.interfaces import Peer, Row, by_command, by_python, by_workflow, peer_script
from benchmarks.texts import JOB, brief, stream_of
from gramvec.cli.options import flag_of
from gramvec.files import remove
from gramvec.kernels.strips import STRIP
from gramvec.pipeline import chain
from gramvec.pipeline.work import Work
from gramvec.settings import Model
from gramvec.sources.extract import extract

WORDS = {"phrases": False, "min_count": 5}
PLAIN = WORDS | {
    "output_mix": 0,
    "whiten": False,
    "spelling_mix": 0,
    "dim": 200,
    "window": 8,
    "sample": 1e-4,
    "epochs": 3,
}
CBOW, SKIPGRAM = PLAIN | {"negatives": 10, "rate": 0.05}, PLAIN | {"method": "skipgram", "negatives": 5, "rate": 0.025}
GLOVE = WORDS | {"method": "glove", "dim": 100, "window": 10, "epochs": 25, "x_max": 10, "target": "log"}
INSTRUCTIONS = {32: "AVX-512", 16: "AVX2"}.get(STRIP, "other instructions")  # each has rows of its own
# What numba, numpy and gensim's OpenBLAS would do on a processor without AVX-512.
AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
}
_SAMPLE_TEXT = "The federal government gave up, and words compile the kernels\n" * 99


def options_of(settings: dict[str, Any]) -> list[str]:
    options = []
    for name, value in settings.items():
        values = value if isinstance(value, list) else [value]
        options += [flag_of(f"no_{name}")] if value is False else [f"{flag_of(name)}={each}" for each in values]
    return options


def compile_kernels(settings: dict[str, Any]) -> None:
    """In a process of its own, which follows the environment's choice of processor."""
    with scratch() as folder:
        (text := folder / "text.txt").write_text(_SAMPLE_TEXT)
        options = options_of(settings | {"epochs": 1})
        timed_command(GRAMVEC, "train", text, "-o", folder / "out.bin", *options)


def on_avx2(task: str, inputs: Inputs, settings: dict[str, Any], suffix: str = ".bin") -> Row:
    """Our command alone. Call it with AVX2 in the environment."""
    compile_kernels(settings)
    options = "-o", inputs.folder / f"avx2{suffix}", f"--threads={THREADS}", *options_of(settings)
    return Row(f"{task}, AVX-512 switched off", command=by_command("train", inputs.clean, *options))


def ours(task: str, inputs: Inputs, text: Path, settings: dict[str, Any], suffix: str = ".bin") -> Row:
    """Leaves the vectors as `ours` with that suffix."""
    out, options = inputs.folder / f"ours{suffix}", [f"--threads={THREADS}", *options_of(settings)]
    compile_kernels(settings)
    return Row(
        task,
        python=by_python(lambda: gramvec.train(text, threads=THREADS, **settings).save(out)),
        command=by_command("train", text, "-o", out, *options),
        workflow=by_workflow(inputs.folder, {"corpus": str(text), "models": {"m": settings}}, f"vectors/m{suffix}"),
    )


def tokens_of(work: Work, text: Path, model: Model) -> Path:
    return chain.tokenized(work, chain.lattice(work, stream_of(work, text, model), model), model)


def stage_alone(inputs: Inputs, stages: Callable[..., Any], given: Callable[[Work], Path] | None = None) -> Timing:
    """Time `stages(work)` in an empty folder, or `stages(work, given(work))` without the time of `given`."""

    def measure() -> Timing:
        remove(folder := inputs.folder / "stage")
        work = Work(folder, JOB)
        before = [given(work)] if given else []
        return timed(lambda: stages(work, *before))

    return quickest(measure)


def by_gensim(text: Path, settings: dict[str, Any], epochs_run: int | str = "", threads: int = THREADS) -> Peer:
    names = {"dim": "vector_size", "negatives": "negative", "rate": "alpha"}
    options = {names.get(name, name): settings[name] for name in (*names, "window", "sample", "epochs", "min_count")}
    options |= {"sg": settings.get("method") == "skipgram", "workers": threads}
    return peer_script("gensim", "train", text, text.with_name("theirs.bin"), json.dumps(options), epochs_run)


def scores_of(inputs: Inputs, suffix: str = ".bin") -> tuple[str, str]:
    mine, theirs = (brief(gramvec.load(inputs.folder / (name + suffix))) for name in ("ours", "theirs"))
    return mine, theirs


def glove(inputs: Inputs) -> Iterator[Row]:
    task, text = "GloVe, 100d, 25 epochs", inputs.clean
    row = ours(f"{task}, {INSTRUCTIONS}", inputs, text, GLOVE, ".txt")
    programs = GloveC(text, GLOVE)
    peer = Peer.of("GloVe C", programs.whole(THREADS))
    yield replace(row, peer=peer, scores=scores_of(inputs, ".txt"))
    if INSTRUCTIONS == "AVX-512":
        with patch.dict(os.environ, AVX2):
            narrow = on_avx2(task, inputs, GLOVE, ".txt")
        yield replace(narrow, peer=peer, note="the peer is the same run, with all that the processor has")
    model = Model.of(GLOVE)
    counting = stage_alone(
        inputs, lambda work, tokens: chain.cooccurrence(work, tokens, model), lambda work: tokens_of(work, text, model)
    )
    yield Row("Co-occurrence alone", Peer.of("GloVe C", programs.counting), counting)


def word2vec(inputs: Inputs) -> Iterator[Row]:
    for task, settings in (("CBOW, 200d, 3 epochs", CBOW), ("Skip-gram, 200d, 3 epochs", SKIPGRAM)):
        # In corpus_file mode, gensim's rate falls by only 1/THREADS of an epoch's share within each epoch.
        same_mean = settings["rate"] * (1 + (1 - 1 / THREADS) / settings["epochs"])
        row = ours(f"{task}, {INSTRUCTIONS}", inputs, inputs.clean, settings | {"rate": same_mean})
        yield replace(row, peer=by_gensim(inputs.clean, settings), scores=scores_of(inputs))
        if INSTRUCTIONS == "AVX-512":
            with patch.dict(os.environ, AVX2):
                narrow = on_avx2(task, inputs, settings | {"rate": same_mean})
                peer = by_gensim(inputs.clean, settings, epochs_run=1)
            yield replace(narrow, peer=peer, note="the peer's epochs are scaled from one")


def defaults(inputs: Inputs) -> Iterator[Row]:
    row = ours("The defaults: phrases, CBOW, refining", inputs, inputs.clean, {}, ".safetensors")
    used = gramvec.load(inputs.folder / "ours.safetensors").meta["settings"]
    joining = peer_script("gensim", "phrases", inputs.clean, joined := inputs.folder / "joined.txt")
    training = by_gensim(joined, used, epochs_run=1)
    both = Peer(
        "gensim", joining.whole + Timing(training.inner, training.whole.peak_mib), joining.inner + training.inner
    )
    yield replace(row, peer=both, note=f"{used['epochs']} epochs; the peer's are scaled from one")
    yield Row("Phrases alone", joining, stage_alone(inputs, lambda work: tokens_of(work, inputs.clean, Model())))


def knowledge(inputs: Inputs) -> Iterator[Row]:
    settings = {"knowledge": ["english", "lists"], "epochs": 3}
    yield ours("Dictionaries and lists, 3 epochs", inputs, inputs.text, settings, ".safetensors")


def dump(inputs: Inputs) -> Iterator[Row]:
    def wikiextractor() -> Timing:
        command = "-m", "wikiextractor.WikiExtractor", "--no-templates", "--processes", THREADS, "-q", "-o", "-"
        with articles.open("wb") as stdout:
            return timed_command(sys.executable, *command, inputs.dump, stdout=stdout)

    articles, clean = inputs.folder / "articles.txt", inputs.folder / "articles-clean.txt"
    row, extracting = ours("A dump to CBOW vectors", inputs, inputs.dump, CBOW), quickest(wikiextractor)
    cleaning, training = peer_script("gensim", "clean", articles, clean), by_gensim(clean, CBOW)
    before = extracting + Timing(cleaning.inner, 0)
    yield replace(row, peer=Peer("WikiExtractor, gensim", before + training.whole, before.seconds + training.inner))
    alone = by_python(lambda: extract(articles, JOB, dump=inputs.dump))
    yield Row("Extracting a dump alone", Peer.of("WikiExtractor", extracting), alone)


FEATURES = [glove, word2vec, defaults, knowledge, dump]
