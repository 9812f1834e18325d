"""The gram paper's own settings. They stay as published, whatever gramvec's defaults are."""

from typing import Any

GRAM: dict[str, Any] = {
    "method": "glove",
    "normalize": "letters",
    "max_vocabulary": 400_000,
    "phrase_length": 3,
    "phrase_share": 0.45,
    "ranking": "importance",
    "join_weight": 10,
    "join_step": 3,
    "window": 10,
    "x_max": 100,
    "target": "log1p",
}
GRAM_AS_CODED = GRAM | {"ranking": "frequency", "target": "log"}
WORDS_ONLY = GRAM | {"phrases": False}
# The appendix names none of these. Combined's are those in the log of the authors' run.
COMBINED: dict[str, Any] = {"method": "glove", "normalize": "letters", "window": 15, "x_max": 50, "epochs": 25}
# The GloVe beside it has the vocabulary, dimension and corpus of GloVe's own demo.sh, so it is trained as that does.
APPENDIX_GLOVE = COMBINED | {"phrases": False, "min_count": 5}
DEMO_SH_TRAINING: dict[str, Any] = {"x_max": 10, "epochs": 15, "rate": 0.05, "target": "log"}
