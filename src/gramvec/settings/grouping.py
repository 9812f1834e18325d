"""How a comparison divides documents into groups."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from gramvec.settings.base import Settings

FEWEST_DOCUMENTS = 5


class Grouping(Settings):
    by: Annotated[str, Field(min_length=1)] | None = None
    """The column that names each document's group. Every document also has the columns `file` and `folder`."""
    groups: tuple[str, ...] = ()
    """The groups to compare, in this order. By default all that have enough documents."""
    breaks: tuple[str, ...] = ()
    """Numbers or dates at which to cut the column into periods. Each begins a period."""
    ordered: bool | None = None
    """Whether the groups follow one another, and so get a trend. By default, numbers and dates do."""
    cluster: Annotated[str, Field(min_length=1)] | None = None
    """A column, such as the speaker, whose documents count together as one observation."""
    min_documents: Annotated[int, Field(ge=FEWEST_DOCUMENTS, le=5_000)] | None = None
    """How many of a group's documents, or clusters, must use a term. By default a twentieth, from 5 to 10."""

    @field_validator("groups", "breaks", mode="before")
    @classmethod
    def _as_texts(cls, values: Any) -> Any:
        """A list, or one string with commas."""
        if isinstance(values, str):
            values = values.split(",")
        elif not hasattr(values, "__iter__"):
            values = [] if values is None else [values]
        return [text for value in values if (text := str(value).strip())]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.breaks and not self.by:
            raise ValueError("`breaks` cuts a column into periods; name that column with `by`")
        if len(self.groups) == 1:
            raise ValueError(f"`groups` names only {self.groups[0]!r}; a comparison needs two or more")
        return self
