description: "Table 7: one against the rest"
extends: biocreative_folds
learner: {multiclass: one_vs_rest}
