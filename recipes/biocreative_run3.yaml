description: "Mitsumori et al. 2005, run 3: exact matches in SWISS-PROT and TrEMBL"
extends: biocreative_run1

features:
  dictionary: {dictionary: gpd2}

published:
  {source: "Mitsumori et al. 2005, run 3", precision: 0.8225, recall: 0.7408, f1: 0.7795, tp: 4407, fp: 951, fn: 1542}
