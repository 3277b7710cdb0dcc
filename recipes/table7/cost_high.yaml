description: "Table 7: C = 10"
extends: biocreative_folds
learner: {C: 10}
