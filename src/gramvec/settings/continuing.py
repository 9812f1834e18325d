"""Starting from finished vectors."""

import os
from typing import Annotated, Any

from pydantic import Field, field_validator

from gramvec.settings.base import Settings


class Continuing(Settings):
    init: Annotated[str, Field(min_length=1)] | None = None
    """Vectors to start from: a file in any format, a source such as `glove-6b-50d`, or in a study another model."""
    drift: Annotated[float, Field(ge=0, le=1)] = 0.65
    """With `init`: how far a known word moves toward its use in the new text, from 0 (not at all) to 1 (fully)."""

    @field_validator("init", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> Any:
        return os.fspath(value) if isinstance(value, os.PathLike) else value
