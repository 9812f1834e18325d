"""What users see first in a model: its lists of neighbours, and its phrases."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from benchmarks.harness import data_folder
from gramvec.corpus.stream import UNKNOWN, Stream
from gramvec.evaluation.datasets import read_pairs
from gramvec.evaluation.found import close_pairs, found
from gramvec.evaluation.similarity import phrase_similarity, similarity
from gramvec.grams.trie import Trie
from gramvec.vectors.vectors import Vectors

Models = Mapping[str, Vectors]
Scores = dict[str, dict[str, float]]  # by model, then by measure

_TERM_COUNT = 20
_SAMPLED_WORDS, _SAMPLED_PHRASES = 30, 200


def similarity_sets(language: str) -> dict[str, Path]:
    pattern = {"english": "similarity/EN-*.txt", "spanish": "spanish/*"}[language]
    return {path.stem: path for path in sorted((data_folder() / "eval").glob(pattern))}


def _in_all(models: Models, *terms: str) -> bool:
    return all(term in model for model in models.values() for term in terms)


def found_scores(models: Models, language: str) -> Scores:
    """On the close pairs that every model covers."""
    sets = [read_pairs(path) for name, path in similarity_sets(language).items() if "RW" not in name]
    pairs = [pair for pair in close_pairs(*sets) if _in_all(models, *pair)]
    return {name: found(model, {"all": pairs})["all"]._asdict() for name, model in models.items()}


def lookalike_scores(models: Models) -> Scores:
    """The mean cosine of unrelated words that are spelled alike."""
    lines = (data_folder() / "eval/lookalikes/english.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [pair for line in lines if _in_all(models, *(pair := line.split("\t")))]
    return {
        name: {"lookalikes": np.mean([model.similarity(*pair) for pair in pairs])} for name, model in models.items()
    }


def term_scores(models: Models, text: Stream) -> Scores:
    """The share of the text's common WordNet nouns of two or three words that have a vector."""
    terms = _common_terms(text)
    return {name: {"terms": np.mean([term in model for term in terms])} for name, model in models.items()}


def _common_terms(text: Stream) -> list[str]:
    with zipfile.ZipFile(data_folder() / "lexical/wordnet.zip") as wordnet:
        lines = wordnet.read("wordnet/index.noun").decode().splitlines()
    nouns = [line.split()[0].split("_") for line in lines if not line.startswith(" ")]
    ids, common = text.ids_of({word for noun in nouns for word in noun}), []
    for length in (2, 3):  # apart, since a trie finds only the longest match
        known = [noun for noun in nouns if len(noun) == length and all(word in ids for word in noun)]
        grams = np.array([[ids[word] for word in noun] for noun in known])
        matches = Trie(len(text.counts), grams, np.arange(len(grams)), UNKNOWN).longest(text.ids, 0, len(text.ids))
        counts = np.bincount(matches[matches >= 0], minlength=len(grams))
        common += [" ".join(noun) for noun, count in zip(known, counts, strict=True) if count >= _TERM_COUNT]
    return common


def bird_scores(models: Models) -> Scores:
    """On the half of BiRD that no setting was chosen on, and on pairs that every model has whole."""
    pairs = read_pairs(data_folder() / "eval/bird/BiRD.txt")[1::2]
    sets = {"bird": [pair for pair in pairs if _in_all(models, pair.first, pair.second)]}
    tables = {name: phrase_similarity(model, sets, resamples=0) for name, model in models.items()}
    return {
        name: {"bird_pairs": table.covered[0], "bird_phrase": table.rho[0], "bird_sum": table.rho[1]}
        for name, table in tables.items()
    }


def mean_scores(models: Models, language: str) -> Scores:
    sets = similarity_sets(language)
    return {name: {"mean": similarity(model, sets, resamples=0).rho.mean()} for name, model in models.items()}


def samples(models: Models) -> str:
    """Neighbours of random words, and random phrases, for a person to read. A peer's lists are its plain cosines."""
    rng, (first, *_) = np.random.default_rng(1), models.values()
    words = [token for token in first.tokens[100:5000] if token.isalpha() and _in_all(models, token)]
    lines = []
    for word in rng.choice(words, min(_SAMPLED_WORDS, len(words)), replace=False).tolist():
        lines.append(word)
        for name, model in models.items():
            near = model.neighbors(word, mix_forms=not name.startswith("gramvec"))
            lines.append(f"  {name}: {', '.join(token for token, _ in near)}")
    for name, model in models.items():
        if phrases := [token.replace("_", " ") for token in model.tokens if "_" in token or " " in token]:
            drawn = rng.choice(phrases, min(_SAMPLED_PHRASES, len(phrases)), replace=False)
            lines += ["", f"{name}, {len(phrases):,} phrases: {', '.join(drawn)}"]
    return "\n".join([*lines, ""])
