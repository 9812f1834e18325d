"""How files become text."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from gramvec.settings.base import Settings

Format = Literal[
    "auto", "text", "csv", "tsv", "json", "jsonl", "parquet", "html", "xml", "subtitles", "conllu", "vertical"
]


def _conditions(given: Any) -> tuple[str, ...]:
    """Also from one string, or from a mapping of each column to a value or a list of values."""
    if isinstance(given, Mapping):
        listed = {name: value if isinstance(value, list | tuple) else [value] for name, value in given.items()}
        given = [f"{name}={value}" for name, values in listed.items() for value in values]
    conditions = tuple(given) if isinstance(given, list | tuple) else (given,)
    for condition in conditions:
        if not isinstance(condition, str) or condition.find("=") < 1:
            raise ValueError(f"expected COLUMN=VALUE, not {condition!r}")
    return conditions


class Reading(Settings):
    unit: Literal["auto", "line", "paragraph", "file"] = "auto"
    """The stretch of text within which words are context. `auto` is the line, or in hard-wrapped text the paragraph."""
    format: Format = "auto"
    """The format of every file. `auto` goes by each file's suffix."""
    encoding: str = "utf-8"
    """Encoding of the text files."""
    encoding_errors: Literal["strict", "replace", "ignore"] = "strict"
    """What to do at bytes that the encoding does not have: stop, put U+FFFD in their place, or drop them."""
    column: str | None = None
    """The column that holds the text, in CSV, JSON or Parquet."""
    where: Annotated[tuple[str, ...], BeforeValidator(_conditions)] = ()
    """Read only the documents with COLUMN=VALUE. Several values for one column are alternatives."""
