"""The kinds of value in the papers' sections of a study."""

from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field

from gramvec.errors import GramvecError
from gramvec.settings import MAX_DIM, Model

Item = TypeVar("Item")


def _checked(overrides: dict[str, Any], method: str) -> dict[str, Any]:
    if set_elsewhere := sorted({"dim", "seed", "method", "knowledge", "pair_rate"} & overrides.keys()):
        raise ValueError(f"{set_elsewhere[0]!r} differs between the paper's models, so it cannot be set here")
    try:
        Model.of({"ranking": "importance"} | overrides | {"method": method})
    except GramvecError as error:
        raise ValueError(str(error)) from None
    return overrides


GloveOverrides = Annotated[dict[str, Any], AfterValidator(partial(_checked, method="glove"))]
CbowOverrides = Annotated[dict[str, Any], AfterValidator(partial(_checked, method="cbow"))]
Dim = Annotated[int, Field(ge=2, le=MAX_DIM)]
Ascending = Annotated[tuple[Item, ...], Field(min_length=1), AfterValidator(lambda items: tuple(sorted(set(items))))]
Text = Annotated[str, Field(min_length=1, max_length=300)]
