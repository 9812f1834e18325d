# A study of your own text. Copy this file, edit it, and run: gramvec run --configfile mine.yaml
name: mine  # files go to results/mine/

corpus: my-text/  # a file, a folder or a list of them, compressed or not
# corpus: {paths: [reviews.csv], column: text}

models:  # each takes the settings of `gramvec train`, and becomes results/mine/vectors/<name>.safetensors
  default: {}
  # english: {knowledge: [english]}
  # glove-300: {method: glove, dim: 300}

tables: [scores]  # on the standard English sets, which are downloaded; [] needs no network
figures: []

# comparisons: {parties: {by: party}}  # how groups of documents use each term
# seeds: [1, 2, 3]  # to see how much scores vary
# memory: 8GiB
