"""A model as a paper describes it, and what a table or figure is made from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gramvec.settings import Model


class Features(NamedTuple):
    """What a combined model has vectors for: the commonest grams, every tag and the commonest synsets."""

    disambiguator: Literal["wide", "lesk"]
    synsets: int
    total: int = 0  # grams of any length; or else so many
    words: int = 0  # and so many
    phrases: int = 0


class Recipe(NamedTuple):
    model: Model
    label: str  # in tables
    corpus: Literal["main", "appendix", "salience"] = "main"
    max_tokens: int | None = None
    features: Features | None = None
    published: bool = True  # under `vectors/`; the others are only scored


class Needs(NamedTuple):
    """What a table or figure rests on. The targets `vectors`, `sources` and `prune` and the report follow this."""

    models: Sequence[str] = ()
    sources: Sequence[str] = ()
    texts: Sequence[str] = ()  # models whose corpus it reads, without their vectors
