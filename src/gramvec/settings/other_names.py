"""What gensim, word2vec, GloVe and fastText call our settings. The nearest spelling would often be the wrong advice."""

_OURS = {
    "dim": ("vector_size", "size", "dimensions"),
    "epochs": ("iter", "epoch"),
    "window": ("window_size", "ws"),
    "min_count": ("mincount",),
    "max_vocabulary": ("max_final_vocab", "max_vocab_size", "max_vocab"),
    "rate": ("alpha", "lr", "eta", "learning_rate"),
    "negatives": ("negative", "neg"),
    "sample": ("t",),
    "threads": ("workers", "thread"),
    "method": ("sg", "cbow", "model"),
    "init": ("pretrainedvectors", "pretrained_vectors"),
}
_WITHOUT_SETTING = {
    "the rate falls to 0 by itself": ("min_alpha",),
    "there is no hierarchical softmax": ("hs",),
    "`vectors.vector` guesses unknown words, and needs nothing from training": (
        "min_n",
        "max_n",
        "minn",
        "maxn",
        "bucket",
    ),
    "the losses are always in `vectors.meta`": ("compute_loss",),
    "gramvec has no such choice": (
        "cbow_mean",
        "ns_exponent",
        "shrink_windows",
        "sorted_vocab",
        "batch_words",
        "hashfxn",
    ),
}


def our_name(name: str) -> str | None:
    """The setting that another tool knows by this name."""
    return next((ours for ours, theirs in _OURS.items() if name.lower() in theirs), None)


def why_no_setting(name: str) -> str | None:
    return next((reason for reason, theirs in _WITHOUT_SETTING.items() if name.lower() in theirs), None)
