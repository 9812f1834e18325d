"""Which pairs of related words are trained on beside the text."""

from typing import Literal

from pydantic import NonNegativeFloat

from gramvec.settings.base import Settings

PairKind = Literal["definitions", "synonyms", "lists", "own"]


class Knowledge(Settings):
    knowledge: tuple[str, ...] = ()
    """Related words to train on too: `gcide`, `wordnet`, `english` (both), `lists` or a two-column file."""
    pair_rate: NonNegativeFloat = 0.05
    """The starting learning rate of pairs."""
    pair_rates: dict[PairKind, NonNegativeFloat] = {}
    """Rates by kind of pair (`definitions`, `synonyms`, `lists`, `own`), in place of `pair_rate`."""
    pair_shares: dict[PairKind, NonNegativeFloat] = {}
    """Pair updates for each text update, by kind of pair. By default 0.3 for definitions, 0.2 for lists, else 0.05."""
    pair_scoring: Literal["output", "input"] = "output"
    """Score a word against the related word's output vector or, as the salience paper does, its input vector."""
    weigh_pairs: bool = True
    """Favour first senses and rarer words, and train definitions both ways. The salience paper does not."""

    def pair_share(self, kind: PairKind) -> float:
        return self.pair_shares.get(kind, {"definitions": 0.3, "lists": 0.2}.get(kind, 0.05))
