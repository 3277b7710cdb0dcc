description: "Lee, Hou and Chen 2004: an RBF SVM classifies each word, without seeing the word itself"

data:
  train: jnlpba/train
  test: jnlpba/test
tokenizer: corpus
labels: io

window: [-1, 1]
features:
  # In place of Yapex and GAPSCORE, two gene taggers that have not seen this corpus.
  first_tagger: {name: model_labels, source: gene, as_one: true}
  second_tagger: {name: model_labels, source: biocreative_nodict, as_one: true}
  species: {name: in_dictionary, dictionary: {name: list, source: lexicons/species}}
  tissue: {name: in_dictionary, dictionary: {name: list, source: lexicons/tissue}}
  stop_word: {}
  number: {}
  punctuation: {}
  pos: {tagger: brill}
  collocates: {window: [0, 0]}
  patterns: {window: [0, 0]}
  preceding_class: {offsets: [-1]}

sampling: {fraction: 0.1}
learner: {name: rbf_svm, C: [2, 8, 32], gamma: [0.016, 0.064, 0.25]}

published: {source: "Lee et al. 2004", precision: 0.476, recall: 0.508, f1: 0.491}
