"""What is done to CBOW's and skip-gram's vectors after training."""

from pydantic import NonNegativeFloat

from gramvec.settings.base import Settings


class Refining(Settings):
    output_mix: NonNegativeFloat = 0.4
    """CBOW and skip-gram: add this much of each token's output vector to its input vector."""
    whiten: bool = True
    """CBOW and skip-gram: centre the vectors and damp their strongest common directions."""
    spelling_mix: NonNegativeFloat = 0.8
    """CBOW and skip-gram: how far words lean on those spelled and used alike, and rare phrases on their words."""
    neighbor_mix: NonNegativeFloat = 0.4
    """CBOW and skip-gram: how far each common token leans on the ten common tokens nearest to it."""
    definition_mix: NonNegativeFloat = 0.3
    """After training, add this much of the direction of a word's defining words."""
    synonym_mix: NonNegativeFloat = 0.35
    """After training, add this much of the direction of a word's synonyms."""


UNREFINED = dict.fromkeys(Refining.model_fields, 0.0) | {"whiten": False}
