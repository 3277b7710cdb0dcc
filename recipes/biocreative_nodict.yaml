description: "Mitsumori et al. 2005, without the dictionary"
extends: biocreative_run1

features:
  dictionary: null

published:
  {source: "Mitsumori et al. 2005, no dictionary", precision: 0.8122, recall: 0.7075, f1: 0.7562, tp: 4209, fp: 973, fn: 1740}
