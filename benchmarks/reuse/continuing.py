"""`--init`: one half of a corpus after the other, beside training on both and beside gensim; and adapting to `sotu`.

The steps keep their files in results/benchmarks/halves-<corpus>/, since each takes minutes. Run them in this order.
"""

import argparse
from pathlib import Path

from xopen import xopen

import gramvec
from benchmarks.harness import GRAMVEC, RESULTS, THREADS, data_folder, timed_command, write_rows
from benchmarks.quality import CORPORA, GENSIM
from benchmarks.texts import clean_text
from gramvec.evaluation.datasets import read_pairs
from gramvec.evaluation.similarity import similarity

SHOWN = ("union", "address")


def mean_rhos(models: dict[str, gramvec.Vectors]) -> dict[str, float]:
    """The mean of the twelve sets, on the pairs that all of the models cover."""
    sets = {}
    for path in sorted((data_folder() / "eval/similarity").glob("EN-*.txt")):
        pairs = read_pairs(path)
        sets[path.stem] = [p for p in pairs if all(p.first in model and p.second in model for model in models.values())]
    return {name: round(similarity(model, sets, resamples=0).rho.mean(), 4) for name, model in models.items()}


def train(*arguments: object) -> float:
    return round(timed_command(GRAMVEC, "train", *arguments, f"--threads={THREADS}").seconds, 1)


def first_half(corpus: str, folder: Path) -> None:
    """Articles go to the two halves in turn."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "first.txt").open("wb") as first, (folder / "second.txt").open("wb") as second:
        articles = 0
        for part in sorted((data_folder() / "corpora" / corpus).iterdir()):
            with xopen(part, "rb") as lines:
                for line in lines:
                    articles += line.startswith(b"<doc ")
                    (first if articles % 2 else second).write(line)
    train(folder / "first.txt", "-o", folder / "first.safetensors")


def second_half(corpus: str, folder: Path) -> None:
    first, second = folder / "first.txt", folder / "second.txt"
    continued = train(second, "--init", folder / "first.safetensors", "-o", folder / "continued.safetensors")
    both = train(first, second, "-o", folder / "both.safetensors")
    write_rows(
        f"halves-{corpus}-seconds", [{"continued": continued, "both": both, "share": round(continued / both, 3)}]
    )


def by_gensim(corpus: str, folder: Path) -> None:
    """As its documentation has it: update the vocabulary, and train again."""
    from gensim.models import Word2Vec

    setting = CORPORA[corpus]
    options = GENSIM | {"min_count": setting.min_count // 2, "sample": setting.sample, "epochs": setting.epochs}
    model = Word2Vec(corpus_file=str(clean_text(folder / "first.txt", folder)), **options)
    second = str(clean_text(folder / "second.txt", folder))
    model.build_vocab(corpus_file=second, update=True)
    model.train(corpus_file=second, total_words=model.corpus_total_words, epochs=model.epochs)
    gramvec.Vectors(model.wv.index_to_key, model.wv.vectors).save(folder / "gensim.safetensors")


def score(corpus: str, folder: Path) -> None:
    models = {path.stem: gramvec.load(path) for path in sorted(folder.glob("*.safetensors"))}
    rhos = mean_rhos(models)
    rows = [
        {"model": name, "tokens": len(model), "shared_pairs": rhos[name], "own_pairs": mean_rhos({name: model})[name]}
        for name, model in models.items()
    ]
    write_rows(f"halves-{corpus}", rows)


def adapt(corpus: str, folder: Path) -> None:
    start, speeches = gramvec.load(folder / "both.safetensors"), data_folder() / "corpora/sotu"
    models = {
        "start": start,
    }
    for drift in 0.65, 0.9:
        models[f"drift {drift}"] = gramvec.train(
            speeches, init=folder / "both.safetensors", drift=drift, work_folder=folder / "work", threads=THREADS
        )
    rows = [
        {"model": name, "mean": mean_rhos({"start": start, name: model})[name]}
        | {word: " / ".join(token for token, _ in model.neighbors(word, 6)) for word in SHOWN}
        for name, model in models.items()
    ]
    write_rows(f"adapted-{corpus}", rows)


STEPS = {"first-half": first_half, "second-half": second_half, "gensim": by_gensim, "score": score, "adapt": adapt}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["enwiki-2015", "simplewiki-2017"])
    parser.add_argument("steps", nargs="*", help=f"of {', '.join(STEPS)}; by default all")
    options = parser.parse_args()
    for step in options.steps or STEPS:
        STEPS[step](options.corpus, RESULTS / f"halves-{options.corpus}")


if __name__ == "__main__":
    main()
