description: "The ensemble that labels abstracts for the model gene: a little more accurate, and much slower"
extends: default

data:
  train:
    - {source: nlm_gene/train, labels: [Gene, FamilyName]}
    # These two draw their spans otherwise, so they teach what a name is but not where it ends.
    - {source: gnormplus/train, labels: [Gene, FamilyName], convention: gnormplus}
    - {source: bc2gm/train, convention: genetag}
  test: {source: nlm_gene/test, labels: [Gene, FamilyName]}
scoring: {as_one: true}

features:
  dictionary_spans: {window: [-1, 1]}
  abbreviation: {carry: [clusters, dictionary_spans]}

learner:
  name: ensemble
  pool_types: true
  members:
    crf: {}
    deep: {name: neural_crf, width: 64, distances: [1, 1, 2, 4]}
    shallow: {name: neural_crf}

postprocessors:
  consistency: {}
calibration: null
