"""The training methods, by name."""

from typing import NamedTuple


class Method(NamedTuple):
    on_counts: bool = False
    """It trains on counts of co-occurrence. Otherwise it reads the text and any pairs, and its vectors are refined."""
    window: int = 8


METHODS = {"cbow": Method(), "skipgram": Method(), "glove": Method(on_counts=True, window=10)}
