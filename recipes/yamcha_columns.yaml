description: "YamCha's defaults on your own column file: every column, five tokens, two preceding labels"

tokenizer: corpus
labels: iob2

features:
  word: {}
  columns: {}
  preceding_class: {}

window: [-2, 2]
learner:
  name: poly_svm
  degree: 2
  direction: forward
  C: 1.0
  multiclass: pairwise
