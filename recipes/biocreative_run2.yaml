description: "Mitsumori et al. 2005, run 2, their best: dictionary matches ignore punctuation"
extends: biocreative_run1

features:
  dictionary: {matching: loose}

published:
  {source: "Mitsumori et al. 2005, run 2", precision: 0.8230, recall: 0.7433, f1: 0.7811, tp: 4422, fp: 951, fn: 1527}
