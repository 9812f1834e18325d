"""The salience paper's own settings. They stay as published, whatever gramvec's defaults are."""

from typing import Any

from gramvec.settings import UNREFINED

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
