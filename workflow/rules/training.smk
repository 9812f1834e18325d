# From tokens to vectors.

stage("count_cooccurrence", "training.cooccurrence:count_cooccurrence", parallel=True, memory=1, priority=2)
stage("train_glove", "training.glove:train_glove", parallel=True, memory=0.05, minutes=5, priority=2)
stage("train_word2vec", "training.joint:train_joint", parallel=True, memory=0.2, minutes=60, priority=2)
stage("refine_vectors", "training.refine:refine_vectors", parallel=True, memory=4, priority=2)
