"""Quality against time, from text to saved vectors: our defaults beside gensim and fastText.

We read the corpus as it is, compressed and with markup; the peers are handed its words, a paragraph a line.
Beside the scores, this writes neighbours and phrases of each model for a person to read.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

import gramvec
from benchmarks import measures
from benchmarks.harness import GRAMVEC, RESULTS, THREADS, Timing, data_folder, located, scratch, timed_command
from benchmarks.interfaces import peer_script
from benchmarks.texts import JOB, scores, spelled_out, stream_of
from gramvec.corpus.stream import Stream
from gramvec.pipeline.work import Work
from gramvec.settings import Model


class Setting(NamedTuple):
    """What the peers get: the minimum count and subsampling that are our defaults for the corpus, and their epochs."""

    min_count: int
    sample: float
    epochs: int
    language: str = "english"


CORPORA = {
    "sotu": Setting(3, 5e-4, 15),
    "un-debates": Setting(5, 2e-4, 10),
    "eswiki": Setting(5, 1e-4, 8, "spanish"),
    "simplewiki-2017": Setting(5, 1e-4, 5),
    "enwiki-2015": Setting(10, 1e-4, 3),
}
GENSIM = {"vector_size": 200, "window": 8, "negative": 10, "alpha": 0.05, "workers": THREADS}
OURS = {
    "gramvec": [],
    "gramvec, English knowledge": ["--knowledge=english"],
    "gramvec skip-gram": ["--method=skipgram"],
}
PEERS = {
    "gensim CBOW": GENSIM,
    "gensim skip-gram": GENSIM | {"sg": 1, "negative": 5, "alpha": 0.025},
    "gensim Phrases and CBOW": GENSIM,
    "fastText": {},
}


def train(name: str, source: Path, text: Path, out: Path, setting: Setting) -> Timing:
    if name in OURS:
        return timed_command(GRAMVEC, "train", source, "-o", out, f"--threads={THREADS}", *OURS[name])
    if name == "fastText":
        options = f"-dim 200 -ws 8 -minCount {setting.min_count} -epoch {setting.epochs} -thread {THREADS}"
        files = "-input", text, "-output", out.with_suffix("")
        return timed_command(located("GRAMVEC_FASTTEXT"), "skipgram", *files, *options.split())
    joining = peer_script(name, "terms", text, text := out.with_suffix(".text")).inner if "Phrases" in name else 0
    options = PEERS[name] | {"min_count": setting.min_count, "sample": setting.sample, "epochs": setting.epochs}
    return peer_script(name, "train", text, out, json.dumps(options)).whole + Timing(joining, 0)


def all_scores(models: measures.Models, text: Stream, language: str) -> list[measures.Scores]:
    found = measures.found_scores(models, language)
    if language != "english":
        return [measures.mean_scores(models, language), found]
    phrased = {name: model for name, model in models.items() if name in OURS or "Phrases" in name}
    return [
        {name: scores(model) for name, model in models.items()},
        found,
        measures.lookalike_scores(models),
        measures.term_scores(phrased, text),
        measures.bird_scores(phrased),
    ]


def plot(table: pd.DataFrame, title: str, path: Path) -> None:
    figure = Figure((9.6, 3.4), layout="constrained")
    labels = {"found": "Close pairs found in the top ten", "mean": "Mean ρ", "analogy": "Analogies, % right"}
    labels = {column: label for column, label in labels.items() if column in table}
    for axes, (column, label) in zip(figure.subplots(1, len(labels)), labels.items(), strict=True):
        for (name, row), marker in zip(table.iterrows(), "o*^sDvP", strict=False):
            colour = "#c0392b" if name in OURS else "#4a6378"
            axes.plot(row.seconds, row[column], marker, color=colour, markersize=11 if marker == "*" else 7, label=name)
        axes.set(xlabel=f"Seconds from text, {THREADS} cores", ylabel=label, xlim=(0, 1.08 * table.seconds.max()))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.suptitle(title)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=CORPORA, help="a folder under corpora/ in the data folder")
    parser.add_argument("--models", nargs="+", choices=[*OURS, *PEERS], default=["gramvec", "gensim Phrases and CBOW"])
    options = parser.parse_args()
    source, setting = data_folder() / "corpora" / options.corpus, CORPORA[options.corpus]
    models, costs = {}, {}
    with scratch() as folder:
        stream = Stream(stream_of(Work(folder / "reading", JOB), source, Model()))
        text = spelled_out(stream, folder / "words.txt")
        for name in options.models:
            out = folder / ("model.safetensors" if name in OURS else "model.vec" if name == "fastText" else "model.bin")
            timing = train(name, source, text, out, setting)
            models[name], costs[name] = gramvec.load(out), {"seconds": timing.seconds, "peak_mib": timing.peak_mib}
            print(f"{name}: {timing.seconds:.1f} s", flush=True)
        parts = [*all_scores(models, stream, setting.language), costs]
    table = pd.concat([pd.DataFrame.from_dict(part, orient="index") for part in parts], axis=1).round(3)
    print(table.T.to_string())
    stem = RESULTS / f"quality-{options.corpus}"
    table.to_csv(stem.with_suffix(".csv"), index_label="model")
    stem.with_suffix(".txt").write_text(measures.samples(models), encoding="utf-8")
    plot(table, options.corpus, stem.with_suffix(".png"))


if __name__ == "__main__":
    main()
