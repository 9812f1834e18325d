# Figures copied from the two papers. This is not a study. Tables always mark these rows as published.

gram:
  citation: Mi, Wang and Zhu, “Extending the Scope of Co-occurrence Embedding”

  # Section 2.3, in percent.
  phrases: {text_in_phrases: 30, vocabulary_in_phrases: 45, vocabulary_in_bigrams: 40, vocabulary_in_longer: 5}

  # Section 3's example of an analogy, and the counts of appendix A.2.
  quoted: {london: united kingdom, grams: 14747197, synsets: 68938, tags: 35, combined_words: 17912, combined_phrases: 42088}

  # Tables 1 and 4. `scores`: semantic, syntactic and total accuracy in percent, each at top 1 and top 10.
  analogy:
    - {model: Gram, corpus: 1.4B, dim: 100, vocabulary: 400000, coverage: 99.37, scores: [70.78, 85.59, 56.41, 78.91, 62.93, 81.94]}
    - {model: Gram, corpus: 1.4B, dim: 300, vocabulary: 400000, coverage: 99.37, scores: [78.98, 90.32, 58.60, 82.41, 67.85, 86.00]}
    - {model: GloVe, corpus: 1.6B, dim: 300, vocabulary: 400000, scores: [80.8, null, 61.5, null, 70.3, null]}
    - {model: Skip-gram, corpus: 6B, dim: 300, scores: [73.0, null, 66.0, null, 69.1, null]}
    - {model: CBOW, corpus: 6B, dim: 300, scores: [63.6, null, 67.4, null, 65.7, null]}
    - {model: GloVe, corpus: 6B, dim: 100, vocabulary: 400000, coverage: 100, scores: [65.34, 80.91, 61.26, 82.93, 63.11, 82.01]}
    - {model: GloVe, corpus: 6B, dim: 300, vocabulary: 400000, coverage: 100, scores: [77.4, 89.92, 67.00, 87.71, 71.74, 88.71]}
  combined:
    - {model: RATIO, corpus: 17M, vocabulary: 71290, coverage: 91.21, scores: [27.99, 74.42, 0.76, 6.94, 12.09, 35.01]}
    - {model: GloVe, corpus: 17M, dim: 50, vocabulary: 71290, coverage: 91.21, scores: [27.37, 52.74, 19.98, 40.75, 23.05, 45.74]}
    - {model: Combined, corpus: 17M, dim: 50, vocabulary: 80035, coverage: 47.31, scores: [15.17, 52.30, 10.64, 36.43, 11.80, 40.49]}
    - {model: Combined-S, corpus: 17M, dim: 50, vocabulary: 100035, coverage: 86.26, scores: [9.19, 32.74, 7.61, 25.72, 8.25, 28.56]}
    - {model: Combined, corpus: 17M, dim: 200, vocabulary: 80035, coverage: 47.31, scores: [22.10, 78.96, 12.47, 56.84, 14.94, 62.50]}

  # Table 2. Each set has one score for each model, in this order.
  similarity:
    models:
      - {model: GloVe, corpus: 6B, dim: 100}
      - {model: Gram, corpus: 1.4B, dim: 100}
      - {model: GloVe, corpus: 6B, dim: 300}
      - {model: Gram, corpus: 1.4B, dim: 300}
    sets:
      mc-30: [0.6271, 0.6436, 0.7026, 0.7061]
      men: [0.6809, 0.7016, 0.7375, 0.7468]
      mturk-287: [0.6194, 0.6673, 0.6332, 0.6745]
      mturk-771: [0.5805, 0.6316, 0.6501, 0.6766]
      rg-65: [0.6907, 0.6993, 0.7662, 0.7649]
      rw-stanford: [0.3664, 0.3649, 0.4118, 0.4407]
      simlex-999: [0.2976, 0.2922, 0.3705, 0.3614]
      verb-143: [0.3023, 0.3993, 0.3051, 0.4237]
      ws-353-all: [0.5290, 0.6052, 0.6054, 0.6691]
      ws-353-rel: [0.4955, 0.5658, 0.5726, 0.6413]
      ws-353-sim: [0.6037, 0.6910, 0.6638, 0.7284]
      yp-130: [0.4543, 0.4647, 0.5613, 0.5241]

  # Table 3: accuracy on SST's five classes, in percent.
  sentiment:
    - {model: Random, tokenization: word, dim: 100, accuracy: 41.8}
    - {model: Random, tokenization: gram, dim: 100, accuracy: 40.2}
    - {model: Gram, corpus: 1.4B, tokenization: gram, dim: 100, accuracy: 42.2}
    - {model: GloVe, corpus: 6B, tokenization: word, dim: 100, accuracy: 41.8}
    - {model: Random, tokenization: word, dim: 300, accuracy: 42.6}
    - {model: Random, tokenization: gram, dim: 300, accuracy: 40.0}
    - {model: Gram, corpus: 1.4B, tokenization: gram, dim: 300, accuracy: 43.8}
    - {model: GloVe, corpus: 6B, tokenization: word, dim: 300, accuracy: 44.8}
    - {model: GloVe, corpus: 640B, tokenization: word, dim: 300, accuracy: 47.7}

  # Table 5, nearest first: term, kind, gloss. The paper gives a synset's gloss but not its name.
  neighbors:
    acids:
      - [null, synset, "... water-soluble compounds having a sour taste and ..."]
      - [amino, word, null]
      - [amino acids, phrase, null]
      - [acid, word, null]
    central bank:
      - [ecb, word, null]
      - [bank, word, null]
      - [null, synset, a building in which the business of banking is transacted]
      - [monetary, word, null]

salience:
  citation: Chen, Tandon and de Melo, “Neural Word Representations from Large-Scale Commonsense Knowledge”
  counts: {definitions: 208881, synonyms: 10148, lists: 339111} # section IV
  quoted: {salience_tokens: 1205009210, salience_vocabulary: 220521} # section V

  # Table II, with the rates that section V names.
  similarity:
    baseline: {ws-353-all: {rho: 0.642}, men: {rho: 0.736}}
    gcide: {ws-353-all: {rho: 0.706, rate: 0.02}, men: {rho: 0.748, rate: 0.002}}
    lists: {ws-353-all: {rho: 0.693, rate: 0.04}, men: {rho: 0.749, rate: 0.02}}
