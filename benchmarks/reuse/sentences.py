"""`embed`: the STS benchmark, agreement with the exported folder, and speed beside gensim's mean vector."""

import argparse
import csv
import logging
import re
from pathlib import Path

import numpy as np
from gensim.utils import tokenize
from model2vec import StaticModel
from xopen import xopen

import gramvec
from benchmarks.harness import THREADS, data_folder, scratch, timed, write_rows
from gramvec.evaluation.spearman import spearman

GENSIM_SHARE = 20  # it is timed on one text in so many


def sts(split: str) -> tuple[list[str], list[str], np.ndarray]:
    with (data_folder() / f"eval/sts/stsb-en-{split}.csv").open(encoding="utf-8", newline="") as file:
        first, second, ratings = zip(*csv.reader(file), strict=True)
    return list(first), list(second), np.array(ratings, float)


def cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return (first * second).sum(axis=1) / np.maximum(lengths, 1e-30)


def quality(vectors: gramvec.Vectors) -> None:
    with scratch() as folder:
        vectors.to_model2vec(folder)
        exported = StaticModel.from_pretrained(folder)
    ways = {
        "embed": vectors.embed,
        "plain": lambda texts: vectors.embed(texts, plain=True),
        "model2vec": exported.encode,
    }
    rows = []
    for split in "dev", "test":
        first, second, ratings = sts(split)
        scores = {name: round(spearman(ratings, cosines(way(first), way(second))), 3) for name, way in ways.items()}
        known = [text for text in first + second if all(token in vectors.index for token in vectors.tokenize(text))]
        agreeing = np.mean(cosines(vectors.embed(known), exported.encode(known)) >= 0.99)
        rows.append({"split": split, **scores, "known_sentences": len(known), "agreeing": round(agreeing, 4)})
    write_rows("sentences", rows)


def corpora() -> dict[str, list[str]]:
    csv.field_size_limit(2**30)
    with xopen(data_folder() / "corpora/un-debates/speeches.csv.xz", "rt", encoding="utf-8") as file:
        speeches = [row["text"] for row in csv.DictReader(file)]
    with xopen(data_folder() / "corpora/simplewiki-2017/part-00.txt.xz", "rt", encoding="utf-8") as file:
        paragraphs = [line for line in file if line.strip() and not line.startswith("<")]
    return {
        "un-debates, sentences": [sentence for text in speeches for sentence in re.split(r"(?<=\.)\s+(?=\S)", text)],
        "un-debates, speeches": speeches,
        "simplewiki-2017, paragraphs": paragraphs,
    }


def speed(path: Path) -> None:
    """From strings to vectors. Our first call builds its indexes, which a later one finds ready."""
    keyed, rows = gramvec.load(path).to_gensim(), []
    keyed.fill_norms()
    for name, texts in corpora().items():
        vectors, share = gramvec.load(path), texts[::GENSIM_SHARE]
        first, later = (timed(lambda: vectors.embed(texts, threads=THREADS)) for _ in range(2))  # noqa: B023
        splitting = timed(lambda: [list(tokenize(text, lowercase=True)) or [""] for text in share])  # noqa: B023
        averaging = timed(lambda: list(map(keyed.get_mean_vector, splitting.value)))  # noqa: B023
        scale = sum(map(len, texts)) / sum(map(len, share))
        theirs = (splitting + averaging).seconds * scale
        rows.append(
            {
                "texts": name,
                "count": len(texts),
                "first_seconds": round(first.seconds, 2),
                "later_seconds": round(later.seconds, 2),
                "gensim_seconds": round(theirs, 1),
                "of_which_splitting": round(splitting.seconds * scale, 1),
                "first_ratio": round(theirs / first.seconds, 1),
                "later_ratio": round(theirs / later.seconds, 1),
                "mib_beside_result": round(first.peak_mib - first.value.nbytes / 2**20),
            }
        )
    write_rows("sentences-speed", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["quality", "speed"])
    parser.add_argument("model", type=Path, help="English vectors")
    options = parser.parse_args()
    logging.getLogger("gramvec").setLevel(logging.ERROR)
    if options.measure == "quality":
        quality(gramvec.load(options.model))
    else:
        speed(options.model)


if __name__ == "__main__":
    main()
