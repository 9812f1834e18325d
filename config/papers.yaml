# Both papers at full size. It needs a 16 GiB machine or a cluster. The target `sources` downloads everything first.
name: papers
memory: 12GiB

corpus:
  wikipedia: {wiki: enwiki, date: latest}
  max_tokens: 1900000000
  appendix: {sources: [text8]}
  salience: {sources: [westbury]}

# UKWaC is not public. Without a copy, lists come from the salience corpus, and the tables say so.
# sources:
#   ukwac: corpora/ukwac/

gram:
  dims: [100, 300]
  model: {max_vocabulary: 400000, window: 10, x_max: 100, epochs: 50}
  outside:
    GloVe 6B 100d: glove-6b-100d
    GloVe 6B 300d: glove-6b-300d
    GloVe 840B 300d: glove-840b-300d
  appendix:
    dims: [50, 200]

salience:
  model: {min_count: 50, epochs: 3}
  dim: 200
  dims: [50, 100, 150, 200, 250, 300, 350, 400, 450, 500]
  rates: [0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1]
