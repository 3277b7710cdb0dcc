description: "Our most accurate tagger for BioCreAtIvE I, trained on its own 10,000 sentences"
extends: bc2gm_best

data:
  train: [biocreative1/train, biocreative1/test]
  test: biocreative1/round1

published: null
