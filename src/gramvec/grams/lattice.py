"""The phrase lattice: at each position of a text, the longest gram of the vocabulary that starts there."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gramvec.corpus.stream import Ids, TokenStream


class Lattice(TokenStream):
    """Holds every tokenizing of the text at once, so no later stage looks a phrase up."""

    @cached_property
    def lengths(self) -> Ids:
        """The words in each gram."""
        return self._column("lengths")

    @cached_property
    def shorter(self) -> Ids:
        """The next shorter gram with the same start, or -1."""
        return self._column("shorter")

    @cached_property
    def joins(self) -> NDArray[np.float64]:
        """The chance of taking each gram once all longer ones are passed over."""
        return self._column("joins")

    @cached_property
    def accompanied(self) -> NDArray[np.bool_]:
        """Whether each gram ever has a neighbour. One that stands only alone, as a heading may, cannot be trained."""
        return self._column("accompanied")

    @cached_property
    def stand_ins(self) -> Ids | None:
        """The gram that each is trained as, where some are twins: "new york" for new_york."""
        return self._column("stand_ins") if (self.folder / "stand_ins.npy").exists() else None

    @cached_property
    def kinds(self) -> NDArray[np.str_]:
        return np.where(self.lengths > 1, "phrase", "word")
