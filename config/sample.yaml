# Both papers on 65M tokens of English Wikipedia from 2015, with every source read from one folder.
# Name that folder with GRAMVEC_DATA, or with --config data=FOLDER. Each `data` in config/sources.yaml is a place in it.
name: sample
data: $GRAMVEC_DATA

corpus: "{data}/corpora/enwiki-2015"

gram:
  model: {max_vocabulary: 180000, epochs: 25}
  appendix:
    model: {epochs: 12}

salience:
  model: {min_count: 10}
  dims: [50, 100, 200, 300, 400, 500]
