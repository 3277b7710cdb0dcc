description: "Table 7: C = 0.01"
extends: biocreative_folds
learner: {C: 0.01}
