"""How well shifts are found, beside gensim with Procrustes."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

import gramvec
from benchmarks.comparing import peer
from benchmarks.comparing.corpora import compared, corpus_file
from benchmarks.harness import THREADS, data_folder
from gramvec.corpus.read import read_documents
from gramvec.settings import Reading

PAIRS = 60  # in each band
BANDS = [(300, 3000), (100, 300)]  # uses of a word in both halves together
_WORD = re.compile(r"(?<![\w'’-])[^\W\d_]+(?![\w'’-])")


def planted(work: Path) -> Iterator[dict]:
    """In one random half of 8M words, pairs of like frequency trade places in 15 to 60% of the articles.

    The method's constants were chosen on part-01.
    """
    documents = read_documents([data_folder() / "corpora/enwiki-2015/part-00.txt.xz"], Reading())
    texts, rng = [document.text.lower() for document in documents], np.random.default_rng(1)
    counts, half = Counter(word for text in texts for word in _WORD.findall(text)), rng.permutation(len(texts)) % 2
    bands = [[word for word, count in counts.most_common() if low <= count < high] for low, high in BANDS]
    swaps: list[dict[str, str]] = [{} for _ in texts]
    swapped = set()
    for words in bands:
        for place in 2 * rng.choice(len(words) // 2, PAIRS, replace=False):
            first, second = words[place : place + 2]
            swapped |= {first, second}
            for document in np.flatnonzero(half * (rng.random(len(texts)) < rng.uniform(0.15, 0.6))):
                swaps[document] |= {first: second, second: first}
    table = pd.DataFrame({"half": half, "text": list(map(_swap, texts, swaps, strict=True))})

    ours = gramvec.compare(table, by="half", work_folder=work, threads=THREADS).shifts()["term"].tolist()
    theirs = peer.shifts(table, "half", work).sort_values(ascending=False).index.tolist()
    for (low, high), words in zip(BANDS, map(set, bands), strict=True):
        wanted = swapped & words
        for method, ranking in {"gramvec": ours, "gensim": theirs}.items():
            # A phrase that holds a swapped word is neither right nor wrong.
            every = [term for term in ranking if term in wanted or swapped.isdisjoint(term.split())]
            yield {
                "uses": f"{low} to {high}",
                "method": method,
                "words in band": len(words),
                "among the band": _average_precision([term for term in ranking if term in words], wanted),
                "terms": len(every),
                "among all": _average_precision(every, wanted),
            }


def _swap(text: str, swaps: dict[str, str]) -> str:
    return _WORD.sub(lambda word: swaps.get(word[0], word[0]), text) if swaps else text


def _average_precision(ranking: list[str], wanted: set[str]) -> float:
    """A wanted word that the ranking lacks counts as never found."""
    hits = np.array([term in wanted for term in ranking])
    return round(float((np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].sum() / len(wanted)), 3)


def ratings(work: Path) -> Iterator[dict]:
    """Spearman's ρ with SemEval-2020's ratings of how far 37 words changed. Nothing was tuned on them."""
    rated = pd.read_csv(data_folder() / "eval/change/semeval2020-english.tsv", sep="\t", names=["word", "rating"])
    words, gold = rated["word"].str[:-3], rated["rating"].to_numpy()
    found = {
        "gramvec": compared("coha-usages", work).shifts().set_index("term")["shift"].reindex(words),
        "gensim": peer.shifts(pd.read_csv(corpus_file("coha-usages")), "period", work).reindex(words),
    }
    draws = [np.arange(len(gold)), *np.random.default_rng(1).integers(len(gold), size=(2000, len(gold)))]
    rhos = {}
    for method, shifts in found.items():
        values = shifts.fillna(shifts.median()).to_numpy()
        rhos[method] = np.array([spearmanr(values[draw], gold[draw])[0] for draw in draws])
    for method, rho in (rhos | {"difference": rhos["gramvec"] - rhos["gensim"]}).items():
        low, high = np.quantile(rho[1:], [0.025, 0.975]).round(2)
        words_found = int(found[method].count()) if method in found else None
        yield {"method": method, "words": words_found, "rho": round(rho[0], 2), "low": low, "high": high}
