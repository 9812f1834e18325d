"""Typed settings: the only home of each default.

A stage takes the smallest group that it needs, so that models share whatever they can.
"""

from gramvec.modes import Normalization
from gramvec.settings.base import Settings
from gramvec.settings.continuing import Continuing
from gramvec.settings.learning import MAX_DIM, Training
from gramvec.settings.model import Model
from gramvec.settings.normalizing import Normalizing
from gramvec.settings.pairing import Knowledge, PairKind
from gramvec.settings.phrasing import MAX_VOCABULARY, Phrasing
from gramvec.settings.reading import Reading
from gramvec.settings.refining import UNREFINED, Refining

__all__ = [
    "MAX_DIM",
    "MAX_VOCABULARY",
    "UNREFINED",
    "Continuing",
    "Knowledge",
    "Model",
    "Normalization",
    "Normalizing",
    "PairKind",
    "Phrasing",
    "Reading",
    "Refining",
    "Settings",
    "Training",
]
