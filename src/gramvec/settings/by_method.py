"""Settings that only some methods have."""

from typing import Annotated, Literal

from pydantic import Field

from gramvec.settings.base import Settings


class Word2vec(Settings):
    negatives: Annotated[int, Field(ge=1, le=100)] | None = None
    """CBOW and skip-gram: negative samples for each target. By default 10 for CBOW and 5 for skip-gram."""
    sample: Annotated[float, Field(ge=0, lt=1)] | None = None
    """CBOW and skip-gram: words above this share of the text are subsampled; 0 keeps all."""


class GloVe(Settings):
    x_max: Annotated[float, Field(gt=0)] | None = None
    """GloVe: co-occurrence counts from this size up have full weight."""
    target: Literal["log1p", "log"] = "log1p"
    """GloVe: for a count X, fit log(X+1), as the gram paper says, or log X, as GloVe does."""
