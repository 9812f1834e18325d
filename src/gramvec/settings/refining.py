"""What is done to CBOW's and skip-gram's vectors after training."""

from pydantic import NonNegativeFloat

from gramvec.settings.base import Settings


class Refining(Settings):
    output_mix: NonNegativeFloat = 0.4
    """CBOW and skip-gram: add this much of each token's output vector to its input vector."""
    whiten: bool = True
    """CBOW and skip-gram: centre the vectors and damp their strongest common directions."""
    spelling_mix: NonNegativeFloat = 0.8
    """CBOW and skip-gram: pull words toward those spelled and used alike, and rare phrases toward their words."""
    neighbor_mix: NonNegativeFloat | None = None
    """CBOW and skip-gram: pull common tokens toward their nearest neighbours. By default 0.4, or 0 if the three
    above are off."""
    definition_mix: NonNegativeFloat = 0.3
    """With a dictionary: after training, pull each word this much toward the words that define it."""
    synonym_mix: NonNegativeFloat = 0.35
    """With a dictionary: after training, pull each word this much toward its synonyms."""

    @property
    def effective_neighbor_mix(self) -> float:
        if self.neighbor_mix is not None:
            return self.neighbor_mix
        return 0.4 if self.output_mix or self.whiten or self.spelling_mix else 0.0


UNREFINED = dict.fromkeys(Refining.model_fields, 0.0) | {"whiten": False}
