description: "A CRF for any entity types. It needs no download, and is the recipe to extend"

tokenizer: biomedical
labels: iobes
window: [-2, 2]

features:
  word: {}
  lower: {name: word, lower: true}
  shape: {}
  prefix: {lengths: [2, 3, 4], window: [-1, 1]}
  suffix: {lengths: [2, 3, 4], window: [-1, 1]}
  ngrams: {window: [0, 0]}
  spacing: {window: [-1, 1]}
  clusters: {}
  vectors: {}
  word_statistics: {window: [-1, 1]}
  abbreviation: {window: [0, 0]}
  document_context: {window: [0, 0]}

conjunctions:
  - lower[-1] lower[0]
  - lower[0] lower[1]
  - shape.brief[-1] shape.brief[0] shape.brief[1]

learner: {name: crf}
