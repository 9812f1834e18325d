"""Which words and phrases get a vector."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gramvec.settings.base import Settings

MAX_VOCABULARY = 30_000_000


class Phrasing(Settings):
    min_count: Annotated[int, Field(ge=1)] | None = None
    """Rarer words are left out. By default 2 to 10, by the size of the corpus."""
    max_vocabulary: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 1_000_000
    """The most words and phrases to keep."""
    phrases: bool = True
    """Learn vectors for phrases as well as words."""
    phrase_length: Annotated[int, Field(ge=2, le=8)] = 3
    """The most words in a phrase that is found in the text."""
    ranking: Literal["association", "importance", "frequency"] = "association"
    """How phrases are chosen. `association` finds names and terms; the others are the gram paper's text and code."""
    phrase_share: Annotated[float, Field(gt=0, lt=1)] = 0.45
    """The largest share of the vocabulary that phrases take, unless they are ranked by frequency."""
    join_weight: Annotated[float, Field(gt=0)] = 10
    """With the paper's rankings: how much the random tokenizer favours a phrase of two words over its first word."""
    join_step: Annotated[float, Field(ge=0)] = 3
    """With the paper's rankings: what each further word adds to `join_weight`."""
    keep_phrases: Path | None = None
    """A file of phrases that are always joined, whatever their length, with one on each line."""
    stop_words: Path | None = None
    """A file of words that no phrase may begin or end with, with one on each line."""
