"""Labelled sentences for the sentiment task: the Stanford Sentiment Treebank, or a two-class stand-in."""

import csv
import hashlib
import io
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gramvec.corpus.archives import members
from gramvec.errors import GramvecError

SPLITS = ("train", "dev", "test")
STAND_IN_SIZES = (3000, 500, 1500)
_ROOT = re.compile(r"\(([0-4]) .*\)")
_LEAF = re.compile(r"\([0-4] ([^() ]+)\)")  # only the ASCII space parts tokens: three hold a no-break space
_ESCAPES = {"-LRB-": "(", "-RRB-": ")"}


class Review(NamedTuple):
    text: str  # tokens parted by spaces, punctuation included
    label: int


class Reviews(NamedTuple):
    classes: int
    train: list[Review]
    dev: list[Review]
    test: list[Review]


def read_reviews(path: Path) -> Reviews:
    """From an archive or folder with train.txt, dev.txt and test.txt of trees, or else with the stand-in's CSV."""
    files = {PurePosixPath(name).stem: content for name, content in members(path, "*.txt")}
    if all(split in files for split in SPLITS):
        return Reviews(5, *(_trees(f"{path}: {split}.txt", files[split]) for split in SPLITS))
    for name, content in members(path, "*.csv"):
        return _stand_in(f"{path}: {name}", content)
    raise GramvecError(f"{path} lacks the sentiment treebank's train.txt, dev.txt and test.txt")


def _text(place: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GramvecError(f"{place} is not UTF-8 text") from None


def _trees(place: str, content: bytes) -> list[Review]:
    """Each tree's leaves, with the label of its root."""
    reviews = []
    for number, line in enumerate(_text(place, content).splitlines(), 1):
        if tree := line.strip():
            if not (root := _ROOT.fullmatch(tree)) or tree.count("(") != tree.count(")"):
                raise GramvecError(f"{place}, line {number}: not a whole tree with labels 0 to 4")
            leaves = (_ESCAPES.get(leaf, leaf).replace("\\", "") for leaf in _LEAF.findall(tree))
            reviews.append(Review(" ".join(leaves), int(root[1])))
    if not reviews:
        raise GramvecError(f"{place} has no trees")
    return reviews


def _stand_in(place: str, content: bytes) -> Reviews:
    """A fixed sample of Pang and Lee's Rotten Tomatoes sentences, from which the treebank was made."""
    rows = csv.DictReader(io.StringIO(_text(place, content), newline=""))
    if not {"text", "label", "source"} <= set(rows.fieldnames or ()):
        raise GramvecError(f"{place} lacks one of the columns text, label and source")
    labels = {row["text"]: row["label"] for row in rows if row["source"] == "rotten_tomatoes"}
    if len(labels) < sum(STAND_IN_SIZES) or set(labels.values()) != {"0", "1"}:
        raise GramvecError(f"{place} needs {sum(STAND_IN_SIZES):,} Rotten Tomatoes sentences labelled 0 and 1")
    shuffled = iter(sorted(labels, key=lambda text: hashlib.sha256(text.encode()).digest()))
    splits = [[next(shuffled) for _ in range(size)] for size in STAND_IN_SIZES]
    return Reviews(2, *([Review(text, int(labels[text])) for text in split] for split in splits))
