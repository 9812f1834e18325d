# From tokens to vectors.

stage(
    "count_cooccurrence",
    "training.glove.cooccurrence:count_cooccurrence",
    parallel=True,
    memory=1,
    minutes=3,
    priority=2,
)
stage("train_glove", "training.glove.fit:train_glove", parallel=True, memory=0, minutes=2, priority=2)
stage(
    "train_word2vec",
    "training.word2vec.joint:train_joint",
    parallel=True,
    base_mb=800,
    memory=0,
    minutes=30,
    priority=2,
)
stage("refine_vectors", "training.refining.refine:refine_vectors", parallel=True, memory=0, minutes=1, priority=2)
