description: "Mitsumori et al. 2005, the base of Table 9: only the word and the preceding classes"
extends: biocreative_folds

features: {pos: null, orthography: null, prefix: null, suffix: null, dictionary: null}
