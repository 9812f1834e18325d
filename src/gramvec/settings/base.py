"""What every group of settings shares: strict keys, and errors of one line."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from gramvec.errors import GramvecError, did_you_mean


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _suggest_nearest_key(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown setting {key!r}{cls._advice_for(str(key))}")
        return values

    @classmethod
    def _advice_for(cls, key: str) -> str:
        return did_you_mean(key, cls.model_fields)

    @classmethod
    def of(cls, values: Any) -> Self:
        """Validate what a user wrote; the first fault becomes a one-line error."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            message = fault["msg"].removeprefix("Value error, ")
            raise GramvecError(f"{place}: {message}" if place else message) from None

    def part[Group: Settings](self, group: type[Group]) -> Group:
        """Just the settings of one group."""
        return group(**{name: getattr(self, name) for name in group.model_fields})
