description: "Our most accurate tagger for JNLPBA's five types: a linear and three neural CRFs, with gene dictionaries"
extends: default

data:
  train: jnlpba/train
  test: jnlpba/test

features:
  dictionary_spans: {window: [-1, 1]}
  abbreviation: {carry: [clusters, dictionary_spans]}

learner:
  members:
    crf: {margin: 4}
    neural_crf: {distances: [1, 2, 1], margin: 4}
    deep: {name: neural_crf, width: 64, distances: [1, 1, 2, 4], margin: 4}
    wide: {name: neural_crf, width: 64, distances: [1, 2, 1], margin: 4}
