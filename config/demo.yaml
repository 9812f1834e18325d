# Both papers in miniature, in a few minutes on two cores. All data comes from archives on the package index.
name: demo
packaged: true

corpus:
  sources: [wikipedia-sample, speeches-and-reviews]  # 8M tokens

models:
  default: {dim: 100, epochs: 10}

comparisons:
  periods:  # of the State of the Union addresses, whose files are named by year
    by: file
    breaks: [1860, 1920, 1970]
    model: {corpus: {sources: [speeches]}, dim: 100, epochs: 10}

gram:
  dims: [100]
  model: {epochs: 15, x_max: 10}  # a small corpus has few counts near the paper's 100
  sentiment_seeds: 1
  synonyms: [quit, surrender, abandon, gave up, walk away, walk out]  # this corpus lacks the paper's
  appendix:
    max_tokens: 500000
    dims: [50]
    model: {epochs: 8, x_max: 10}
    sizes: {grams: 15000, words: 10000, phrases: 5000, synsets: 5000}
    neighbors: [acids, special effects]

salience:
  max_tokens: 2000000
  model: {min_count: 5}
  dim: 50
  dims: [25, 50, 100]
