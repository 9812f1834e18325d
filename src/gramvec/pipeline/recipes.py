"""The papers' own settings. They stay as published, whatever gramvec's defaults are."""

from typing import Any

from gramvec.settings import UNREFINED

GRAM: dict[str, Any] = {
    "method": "glove",
    "normalize": "letters",
    "max_vocabulary": 400_000,
    "phrase_length": 3,
    "phrase_share": 0.45,
    "ranking": "importance",
    "window": 10,
    "x_max": 100,
    "target": "log1p",
}
GRAM_AS_CODED = GRAM | {"ranking": "frequency", "target": "log"}
WORDS_ONLY = GRAM | {"phrases": False}
SALIENCE: dict[str, Any] = {
    "method": "cbow",
    "normalize": "letters",
    "phrases": False,
    "dim": 200,
    "window": 8,
    "negatives": 10,
    "sample": 1e-4,
    "rate": 0.05,
    "epochs": 3,
    "pair_scoring": "input",
    "weigh_pairs": False,
    # The paper ran 20 threads on text, 4 on definitions, 4 on lists and 1 on synonyms.
    "pair_shares": {"definitions": 0.2, "lists": 0.2, "synonyms": 0.05},
    **UNREFINED,
}
