"""How text becomes words."""

import re
from typing import Any, Literal

from pydantic import field_validator

from gramvec.modes import Normalization, normalization_of
from gramvec.settings.base import Settings


class Normalizing(Settings):
    normalize: Literal["words", "cased", "letters", "none"] = "words"
    """`words` gives words in lower case, `cased` keeps case, `letters` keeps only letters, `none` splits on spaces."""
    language: str | None = None
    """The text's ISO 639 code, for what cannot be told from the text itself, such as Turkish I (`tr`)."""

    @field_validator("language", mode="before")
    @classmethod
    def _as_code(cls, value: Any) -> Any:
        if value is None:
            return None
        if not (code := isinstance(value, str) and re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", value.lower())):
            raise ValueError(f"give a code such as 'tr' or 'no' (in quotes in YAML), not {value!r}")
        return code[1]

    @property
    def normalization(self) -> Normalization:
        """Both settings as one name, which is how stages take them."""
        return normalization_of(self.normalize, self.language)
