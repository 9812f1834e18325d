# Both papers in miniature, in a few minutes on two cores. All data comes from archives on the package index.
name: demo
packaged: true

corpus:
  sources: [wikipedia-sample, speeches-and-reviews]  # 8M tokens

models:
  default: {dim: 100}

gram:
  dims: [50, 100]
  model: {epochs: 10}
  sentiment_seeds: 1
  synonyms: [quit, surrender, abandon, gave up, walk away, walk out]  # this corpus lacks the paper's
  appendix:
    max_tokens: 1000000
    dims: [50]
    neighbors: [acids, special effects]
    model: {epochs: 10}

salience:
  max_tokens: 2000000
  model: {min_count: 5}
  dim: 50
  dims: [25, 50, 100]
  rates: [0.001, 0.01, 0.1]
