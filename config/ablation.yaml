# What each ingredient of the default recipe adds. Each model is the one above it with one more.
# Makes results/ablation/tables/scores.md; the data folder is named as for sample.yaml.
name: ablation
data: $GRAMVEC_DATA

corpus: "{data}/corpora/enwiki-2015"

models:
  1-plain-cbow: {phrases: false, epochs: 3, rate: 0.05, output_mix: 0, whiten: false, spelling_mix: 0}
  2-phrases: {epochs: 3, rate: 0.05, output_mix: 0, whiten: false, spelling_mix: 0}
  3-more-epochs: {output_mix: 0, whiten: false, spelling_mix: 0}
  4-output-vectors: {whiten: false, spelling_mix: 0, neighbor_mix: 0}
  5-whitening: {spelling_mix: 0, neighbor_mix: 0}
  6-spelling: {neighbor_mix: 0}
  7-neighbors-default: {}
  8-dictionary-pairs: {knowledge: [english], definition_mix: 0, synonym_mix: 0}
  9-definition-mix: {knowledge: [english], synonym_mix: 0}
  10-synonym-mix-english: {knowledge: [english]}

tables: [scores]
figures: []
