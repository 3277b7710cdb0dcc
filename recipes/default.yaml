description: "A linear and a neural CRF for any entity types. It needs no download, and is the recipe to extend"

tokenizer: biomedical
labels: iobes
window: [-2, 2]

features:
  word: {lower: true}
  shape: {}
  ngrams: {window: [0, 0]}
  spacing: {window: [-1, 1]}
  clusters: {}
  vectors: {}
  word_statistics: {window: [-1, 1]}
  abbreviation: {window: [0, 0]}
  document_context: {window: [0, 0]}

conjunctions:
  - word[-1] word[0]
  - word[0] word[1]
  - shape.brief[-1] shape.brief[0] shape.brief[1]

learner: ensemble

postprocessors:
  brackets: {}
  abbreviations: {}

calibration: {tokens: 100000}
