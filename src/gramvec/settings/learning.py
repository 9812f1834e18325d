"""How vectors are trained."""

from typing import Annotated, Literal

from pydantic import Field

from gramvec.methods import METHODS
from gramvec.settings.base import Settings

MAX_DIM = 4096


class Training(Settings):
    method: Literal[*METHODS] = "cbow"  # type: ignore[valid-type]
    """The training method."""
    dim: Annotated[int, Field(ge=1, le=MAX_DIM)] = 200
    """The number of dimensions of each vector."""
    window: Annotated[int, Field(ge=1, le=100)] | None = None
    """Tokens of context on each side. By default 10 for GloVe and 8 otherwise."""
    epochs: Annotated[int, Field(ge=1)] | None = None
    """Passes over the data. By default more for a smaller corpus."""
    rate: Annotated[float, Field(gt=0)] | None = None
    """The starting learning rate. The default depends on the method."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 1
    """The same seed gives the same bytes."""

    @property
    def effective_window(self) -> int:
        return self.window or METHODS[self.method].window
