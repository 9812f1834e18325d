"""How files become text."""

from typing import Literal

from gramvec.settings.base import Settings


class Reading(Settings):
    unit: Literal["auto", "line", "paragraph", "file"] = "auto"
    """What a window never crosses. `auto` is the line, or the paragraph in a hard-wrapped file."""
    encoding: str = "utf-8"
    """Encoding of the text files."""
    column: str | None = None
    """The column that holds the text, in CSV, JSON lines or Parquet."""
