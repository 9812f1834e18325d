"""How text becomes words."""

from typing import Literal

from gramvec.settings.base import Settings

Normalization = Literal["letters", "words", "none"]


class Normalizing(Settings):
    normalize: Normalization = "words"
    """`letters`: lower case, letters only. `words`: also digits and forms like covid-19. `none`: split on spaces."""
