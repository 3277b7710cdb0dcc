description: "Our most accurate tagger for BioCreative II: a linear and three neural CRFs, with gene dictionaries"
extends: default

data:
  train: bc2gm/train
  test: bc2gm/test

features:
  dictionary_spans: {window: [-1, 1]}
  abbreviation: {carry: [clusters, dictionary_spans]}

learner:
  members:
    crf: {margin: 2}
    neural_crf: {distances: [1, 2, 1], margin: 2, epochs: 15}
    deep: {name: neural_crf, width: 64, distances: [1, 1, 2, 4], margin: 2, epochs: 15}
    wide: {name: neural_crf, width: 64, distances: [1, 2, 1], margin: 2, epochs: 15}

published: {source: "Li et al. 2009, the best known", f1: 0.8905}
