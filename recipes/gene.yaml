extends: default
data:
  train:
    - {source: nlm_gene/train, labels: [Gene, FamilyName]}
    - {source: gnormplus/train, labels: [Gene, FamilyName], convention: gnormplus}
    - {source: bc2gm/train, convention: genetag}
features:
  dictionary_spans: {window: [-1, 1]}
  abbreviation: {carry: [clusters, dictionary_spans]}
conjunctions: []
learner: {name: neural_crf, epochs: 4}
postprocessors: {consistency: {}}
