"""The training methods, by name. A new one takes a file in `training/` and one line here."""

from typing import NamedTuple


class Method(NamedTuple):
    stage: str
    on_counts: bool = False
    """Its stage takes `signals` and their `bands` of co-occurrence counts. Otherwise it takes `grams`, `pairs` and
    `keep_outputs`, and its vectors are refined."""
    window: int = 8


METHODS = {
    "cbow": Method("training.word2vec.joint:train_joint"),
    "skipgram": Method("training.word2vec.joint:train_joint"),
    "glove": Method("training.glove.fit:train_glove", on_counts=True, window=10),
}
