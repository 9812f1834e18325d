"""All of one model's settings together."""

from gramvec.settings.learning import Training
from gramvec.settings.normalizing import Normalizing
from gramvec.settings.pairing import Knowledge
from gramvec.settings.phrasing import Phrasing
from gramvec.settings.reading import Reading
from gramvec.settings.refining import Refining


class Model(Refining, Knowledge, Training, Phrasing, Normalizing, Reading):
    """Everything that decides the bytes of a model, apart from its corpus."""
