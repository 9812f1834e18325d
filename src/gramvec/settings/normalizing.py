"""How text becomes words."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from gramvec.modes import Normalization, normalization_of
from gramvec.settings.base import Settings

Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


class Normalizing(Settings):
    normalize: Literal["letters", "words", "none"] = "words"
    """`letters`: lower case, letters only. `words`: also digits and forms like covid-19. `none`: split on spaces."""
    language: Language | None = None
    """The text's ISO 639 code, for what cannot be told from the text itself, such as Turkish I (`tr`)."""

    @property
    def normalization(self) -> Normalization:
        """Both settings as one name, which is how stages take them."""
        return normalization_of(self.normalize, self.language)
