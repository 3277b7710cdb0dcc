description: "Table 7: a cubic kernel"
extends: biocreative_folds
learner: {degree: 3}
