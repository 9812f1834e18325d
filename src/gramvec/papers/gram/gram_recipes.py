"""The gram paper's own settings. They stay as published, whatever gramvec's defaults are."""

from typing import Any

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
COMBINED: dict[str, Any] = {"method": "glove", "normalize": "letters", "window": 15, "x_max": 100}
APPENDIX_GLOVE = COMBINED | {"phrases": False, "min_count": 5}  # gives the paper's 71,290 words on text8
