description: "Mitsumori et al. 2005, the base of Tables 7 to 11: run 1 on all 15,000 sentences, for --folds 10"
extends: biocreative_run1

data:
  train: [biocreative1/train, biocreative1/test, biocreative1/round1]
  test: null
published: null
