# Both papers on a real dump that suits a laptop: Simple English Wikipedia.
name: simplewiki

corpus:
  wikipedia: {wiki: simplewiki, date: latest}

models:
  default: {}
  english: {knowledge: [english]}

gram:
  model: {epochs: 25}
  appendix:
    model: {epochs: 15}

salience:
  model: {min_count: 10}
  dims: [50, 100, 200, 300]
