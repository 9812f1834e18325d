"""Quality against time, from text to saved vectors: our defaults beside gensim and fastText.

We read the corpus as it is, compressed and with markup; the peers are handed clean text.
"""

import argparse
import json
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import gramvec
from benchmarks.harness import GRAMVEC, RESULTS, THREADS, Timing, data_folder, located, scratch, timed_command
from benchmarks.interfaces import peer_script
from benchmarks.texts import clean_text, scores
from gramvec.evaluation.datasets import read_pairs
from gramvec.evaluation.similarity import phrase_similarity, similarity

GENSIM = {"vector_size": 200, "window": 8, "sample": 1e-4, "negative": 10, "alpha": 0.05, "workers": THREADS}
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


def train(name: str, seed: int, source: Path, text: Path, out: Path, options: argparse.Namespace) -> Timing:
    if name in OURS:
        shared = [f"--min-count={options.min_count}", f"--threads={THREADS}", f"--seed={seed}"]
        return timed_command(GRAMVEC, "train", source, "-o", out, *shared, *OURS[name])
    if name == "fastText":
        settings = f"-dim 200 -ws 8 -minCount {options.min_count} -epoch {options.peer_epochs} -thread {THREADS}"
        files = "-input", text, "-output", out.with_suffix("")
        return timed_command(located("GRAMVEC_FASTTEXT"), "skipgram", *files, *settings.split())
    joining = peer_script(name, "phrases", text, text := out.with_suffix(".text")).inner if "Phrases" in name else 0
    settings = json.dumps(PEERS[name] | {"min_count": options.min_count, "epochs": options.peer_epochs})
    return peer_script(name, "train", text, out, settings).whole + Timing(joining, 0)


def bird(models: dict[str, gramvec.Vectors]) -> None:
    """On the half of BiRD that no setting was chosen on, and on pairs that every model has whole."""
    pairs = read_pairs(data_folder() / "eval/bird/BiRD.txt")[1::2]
    pairs = [pair for pair in pairs if all(pair.first in model and pair.second in model for model in models.values())]
    for name, model in models.items():
        own = similarity(model, {"bird": pairs}, resamples=0).rho[0]
        summed = phrase_similarity(model, {"bird": pairs}, resamples=0).rho[1]
        print(f"BiRD, {len(pairs)} pairs, {name}: phrases {own:.3f}, sums of words {summed:.3f}")


def plot(table: pd.DataFrame, title: str, path: Path) -> None:
    figure = Figure((8, 3.4), layout="constrained")
    labels = {"mean": "Mean ρ, twelve sets", "analogy": "Analogies, % right"}
    for axes, (column, label) in zip(figure.subplots(1, 2), labels.items(), strict=True):
        for (name, row), marker in zip(table.iterrows(), "o*^sDvP", strict=False):
            colour = "#c0392b" if name in OURS else "#4a6378"
            axes.plot(row.seconds, row[column], marker, color=colour, markersize=11 if marker == "*" else 7, label=name)
        axes.set(
            xlabel=f"Seconds from text to vectors, {THREADS} cores", ylabel=label, xlim=(0, 1.08 * table.seconds.max())
        )
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.suptitle(title)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a folder under corpora/ in the data folder")
    parser.add_argument("--words", type=int, help="cut the corpus; we then read the clean text too")
    parser.add_argument("--min-count", type=int, default=10)
    parser.add_argument("--peer-epochs", type=int, default=3)
    parser.add_argument("--seeds", type=int, default=1, help="for our models")
    parser.add_argument("--models", nargs="+", choices=[*OURS, *PEERS], default=[*OURS, *PEERS])
    options, rows, phrased = parser.parse_args(), [], {}
    stem = RESULTS / f"quality-{options.corpus}-{options.words or 'all'}"
    with scratch() as folder:
        text = clean_text(source := data_folder() / "corpora" / options.corpus, folder, options.words)
        source = text if options.words else source
        for name in options.models:
            out = folder / ("model.vec" if name == "fastText" else "model.bin")
            for seed in range(1, 1 + (options.seeds if name in OURS else 1)):
                timing, vectors = train(name, seed, source, text, out, options), gramvec.load(out)
                rows.append(
                    {
                        "model": name,
                        "seconds": round(timing.seconds, 1),
                        "peak_mib": round(timing.peak_mib),
                        **scores(vectors),
                    }
                )
                print(rows[-1], flush=True)
                pd.DataFrame(rows).to_csv(stem.with_suffix(".csv"), index=False)
            if name in ("gramvec", "gensim Phrases and CBOW"):
                phrased[name] = vectors
    table = pd.DataFrame(rows).groupby("model", sort=False).mean()
    print(table.round(3).to_string())
    title = options.corpus + (f", first {options.words:,} words" if options.words else "")
    plot(table, title, stem.with_suffix(".png"))
    bird(phrased)


if __name__ == "__main__":
    main()
