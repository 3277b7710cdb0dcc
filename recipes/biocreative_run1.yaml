description: "Mitsumori et al. 2005, run 1: a quadratic SVM with exact matches in SWISS-PROT"

data:
  train: [biocreative1/train, biocreative1/test]
  test: biocreative1/round1
tokenizer: corpus
labels: iob2

# The paper's Table 1.
features:
  word: {}
  pos: {tagger: brill}
  orthography: {}
  prefix: {}
  suffix: {}
  dictionary: {dictionary: gpd1, matching: exact, stop_words: true}
  preceding_class: {}

# The paper's Table 4.
window: [-2, 2]
learner:
  name: poly_svm
  degree: 2
  direction: forward
  C: 1.0
  multiclass: pairwise

published:
  {source: "Mitsumori et al. 2005, run 1", precision: 0.8245, recall: 0.7416, f1: 0.7809, tp: 4412, fp: 939, fn: 1537}
